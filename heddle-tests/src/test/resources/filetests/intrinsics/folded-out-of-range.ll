; The program has no wrong literal, so neither inlining nor undef may give ptxas one.
; RUN: -mcpu=sm_80
; CHECK-LABEL: .visible .func caller(
; CHECK: bar.sync %r
; CHECK: bar.arrive 1, %r
define internal void @wait(i32 %barrier) alwaysinline {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 %barrier)
  ret void
}

define void @caller() {
  call void @wait(i32 16)
  call void @llvm.nvvm.barrier.cta.arrive.aligned.count(i32 1, i32 undef)
  ret void
}
