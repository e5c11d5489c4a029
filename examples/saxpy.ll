; y[i] = a * x[i] + y[i], with one thread for each element.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @saxpy(i32 %n, float %a, ptr noalias readonly %x, ptr noalias %y) {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %width
  %i = add i32 %first, %thread
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %update, label %done

update:
  %index = zext i32 %i to i64
  %x.address = getelementptr inbounds float, ptr %x, i64 %index
  %y.address = getelementptr inbounds float, ptr %y, i64 %index
  %x.value = load float, ptr %x.address, align 4
  %y.value = load float, ptr %y.address, align 4
  %sum = call float @llvm.fma.f32(float %a, float %x.value, float %y.value)
  store float %sum, ptr %y.address, align 4
  br label %done

done:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare float @llvm.fma.f32(float, float, float)
