; RUN: -mcpu=sm_80 --check-prefix=SM80
; RUN: -mcpu=sm_100 -mattr=+ptx88 --check-prefix=SM100

; CHECK-LABEL: widest(
; SM80-COUNT-2: ld.global.v4
; SM100: ld.global.v8
define void @widest(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <16 x half>, ptr addrspace(1) %from, align 32
  store <16 x half> %v, ptr addrspace(1) %to, align 32
  ret void
}

; CHECK-LABEL: misaligned(
; CHECK-COUNT-4: ld.{{[bu]}}16
define i64 @misaligned(ptr %p) {
  %v = load i64, ptr %p, align 2
  ret i64 %v
}

; Padding and the bytes after an odd width belong to others.
; CHECK-LABEL: exact_bytes(
; CHECK: st.b16 [[[P:%rd[0-9]+]]],
; CHECK: st.b8 [[[P]]+2],
; CHECK: st.b64 [[[P]]+8],
; CHECK-NEXT: ret;
define void @exact_bytes(ptr %p, i24 %a, i64 %b) {
  %first = insertvalue { i24, i64 } poison, i24 %a, 0
  %both = insertvalue { i24, i64 } %first, i64 %b, 1
  store { i24, i64 } %both, ptr %p, align 16
  ret void
}

; CHECK-LABEL: copy_flag(
; CHECK: and.b32
define void @copy_flag(ptr %from, ptr %to) {
  %flag = load i1, ptr %from
  store i1 %flag, ptr %to
  ret void
}

; CHECK-LABEL: copy_large(
; CHECK: ld.v4
; CHECK: st.v4
; CHECK: bra
define void @copy_large(ptr %from, ptr %to) {
  %all = load [4096 x i32], ptr %from, align 16
  store [4096 x i32] %all, ptr %to, align 16
  ret void
}
