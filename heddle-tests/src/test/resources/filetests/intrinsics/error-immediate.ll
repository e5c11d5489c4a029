; RUN: -mcpu=sm_90a
; CHECK-ERROR: must be the constant i32 from 24 to 256 in steps of 8, but is i32 100
define void @f(i32 %n, ptr %p) {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 100)
  ret void
}

declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)
