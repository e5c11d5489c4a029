target triple = "nvptx64-nvidia-cuda"

; The element of an array that this thread works on.
define ptr @element(ptr %array) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %width
  %i = add i32 %first, %thread
  %address = getelementptr inbounds float, ptr %array, i32 %i
  ret ptr %address
}
