; An internal symbol gives way to a library's, if assembly names that one.
; RUN: -O0 --link %S/inputs/assembly.ll
; CHECK-LABEL: .entry kernel(
; CHECK: call{{.*}} helper_{{\d+}}
; CHECK: .func helper(
; CHECK-NOT: .func
; CHECK: // the library's helper

define ptx_kernel void @kernel() {
  call void @helper()
  call void asm sideeffect "call from_library;", ""()
  ret void
}

define internal void @helper() {
  ret void
}
