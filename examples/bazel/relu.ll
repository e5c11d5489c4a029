target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @relu(ptr %values) {
  %address = call ptr @element(ptr %values)
  %x = load float, ptr %address, align 4
  %y = call float @llvm.maxnum.f32(float %x, float 0.0)
  store float %y, ptr %address, align 4
  ret void
}

declare ptr @element(ptr)
