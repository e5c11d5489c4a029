; RUN: -mcpu=sm_80 --check-prefix=EXACT
; RUN: -mcpu=sm_80 --relaxed-atomicrmw -nvptx-allow-ftz-atomics=false --check-prefix=EXACT
; RUN: -mcpu=sm_80 -nvptx-allow-ftz-atomics=true --check-prefix=BARE
; RUN: -mcpu=sm_80 --relaxed-atomicrmw --check-prefix=BARE

; CHECK-LABEL: in_global(
; BARE-NOT: bra
; BARE: atom.relaxed.sys.global.add.f32
; BARE-NOT: cas
; EXACT: setp.lt.f32 {{.*}}, 0f0D800000;
; EXACT-DAG: atom.relaxed.sys.global.add.f32
; EXACT-DAG: ld.relaxed.sys.global.b32
; EXACT-DAG: atom.relaxed.sys.global.cas.b32
define float @in_global(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

; A load cannot release, so adding nothing takes an atom too.
; CHECK-LABEL: releasing(
; EXACT-DAG: atom.release.sys.add.f32
; EXACT-DAG: atom.release.sys.or.b32
; EXACT-DAG: atom.release.sys.cas.b32
define float @releasing(ptr %p, float %v) {
  %old = atomicrmw fadd ptr %p, float %v release
  ret float %old
}

; CHECK-LABEL: known_operand(
; CHECK-NOT: bra
; CHECK: add.f32 {{.*}}, 0f3F800000;
; CHECK-NOT: cas
define float @known_operand(ptr %p) {
  %old = atomicrmw fadd ptr %p, float 1.0 monotonic
  ret float %old
}

; CHECK-LABEL: from_nvvm(
; CHECK-NOT: bra
; CHECK: atom.relaxed.gpu.add.f32
; CHECK-NOT: cas
define float @from_nvvm(ptr %p, float %v) {
  %old = call float @llvm.nvvm.atomic.load.add.f32.p0(ptr %p, float %v)
  ret float %old
}

; CHECK-LABEL: in_shared(
; CHECK: neg.f32
; CHECK: shared.add.f32
; CHECK-NOT: cas
define float @in_shared(ptr addrspace(3) %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(3) %p, float %v monotonic
  ret float %old
}
