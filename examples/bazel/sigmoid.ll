target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @sigmoid(ptr %values) {
  %address = call ptr @element(ptr %values)
  %x = load float, ptr %address, align 4
  %negated = fneg float %x
  %power = call float @llvm.exp.f32(float %negated)
  %sum = fadd float %power, 1.0
  %y = fdiv float 1.0, %sum
  store float %y, ptr %address, align 4
  ret void
}

declare ptr @element(ptr)
