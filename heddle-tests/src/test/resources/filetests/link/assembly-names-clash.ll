; RUN: --link %S/inputs/assembly.ll
; CHECK-ERROR: assembly names @helper, but another module has a different symbol

define ptx_kernel void @kernel() {
  call void asm sideeffect "call from_library; call helper;", ""()
  ret void
}

define internal void @helper() {
  ret void
}
