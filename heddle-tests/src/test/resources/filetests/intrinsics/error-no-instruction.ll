; RUN: -mcpu=sm_90a
; CHECK-ERROR: cannot compile llvm.nvvm.sust.p.1d.i8.trap: PTX formats only 32-bit components
define void @f(i32 %n, ptr %p) {
  call void @llvm.nvvm.sust.p.1d.i8.trap(i64 1, i32 %n, i16 0)
  ret void
}

declare void @llvm.nvvm.sust.p.1d.i8.trap(i64, i32, i16)
