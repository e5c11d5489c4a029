; RUN: -mcpu=sm_90a
; CHECK-ERROR: llvm.nvvm.read.ptx.sreg.tid.x returns i32, but the call has i64
define void @f(i32 %n, ptr %p) {
  %x = call i64 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret void
}

declare i64 @llvm.nvvm.read.ptx.sreg.tid.x()
