; Without assembly, nothing can need a version that Heddle does not know.
; RUN: -mcpu=sm_90 -mattr=+ptx92
; CHECK: .version 9.0
define void @empty() {
  ret void
}
