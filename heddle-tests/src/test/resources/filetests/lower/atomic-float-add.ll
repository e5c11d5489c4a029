; RUN: -mcpu=sm_80 --check-prefix=DEFAULT
; RUN: -mcpu=sm_80 -nvptx-allow-ftz-atomics=false --check-prefix=EXACT

; CHECK-LABEL: in_global(
; DEFAULT: atom.relaxed.sys.global.add.f32
; EXACT: atom.relaxed.sys.global.cas.b32
define float @in_global(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

; CHECK-LABEL: in_shared(
; CHECK: neg.f32
; CHECK: shared.add.f32
define float @in_shared(ptr addrspace(3) %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(3) %p, float %v monotonic
  ret float %old
}
