; RUN: -mcpu=sm_80 -mattr=+ptx83

; CHECK-LABEL: streaming(
; CHECK: ld.global.cs.nc.v2
; CHECK: st.shared.b32
; CHECK: st.cs.b32
define void @streaming(ptr addrspace(1) %p, ptr addrspace(3) %s, ptr %q) {
  %a = load i32, ptr addrspace(1) %p, align 8, !nontemporal !0, !invariant.load !{}
  %p1 = getelementptr i32, ptr addrspace(1) %p, i64 1
  %b = load i32, ptr addrspace(1) %p1, !nontemporal !0, !invariant.load !{}
  store i32 %a, ptr addrspace(3) %s, !nontemporal !0
  store i32 %b, ptr %q, !nontemporal !0
  ret void
}

; CHECK-LABEL: gap(
; CHECK: ld.global.v4.b32 {[[A:%r[0-9]+]], {{%r[0-9]+}}, [[C:%r[0-9]+]], [[D:%r[0-9]+]]}
; CHECK: sub.s32 {{%r[0-9]+}}, [[C]], [[D]]
define i32 @gap(ptr addrspace(1) %p) {
  %p2 = getelementptr i32, ptr addrspace(1) %p, i64 2
  %p3 = getelementptr i32, ptr addrspace(1) %p, i64 3
  %a = load i32, ptr addrspace(1) %p, align 16
  %c = load i32, ptr addrspace(1) %p2
  %d = load i32, ptr addrspace(1) %p3
  %difference = sub i32 %c, %d
  %r = xor i32 %difference, %a
  ret i32 %r
}

; CHECK-LABEL: gaps_in_words(
; CHECK: .pragma "used_bytes_mask 0xcff3";
; CHECK-NEXT: ld.global.nc.v4
; CHECK-NOT: ld.global
define i16 @gaps_in_words(ptr addrspace(1) %p) {
  %s0 = load i16, ptr addrspace(1) %p, align 16, !invariant.load !{}
  %p2 = getelementptr i16, ptr addrspace(1) %p, i64 2
  %x2 = load i16, ptr addrspace(1) %p2, !invariant.load !{}
  %s2 = mul i16 %s0, %x2
  %p3 = getelementptr i16, ptr addrspace(1) %p, i64 3
  %x3 = load i16, ptr addrspace(1) %p3, !invariant.load !{}
  %s3 = mul i16 %s2, %x3
  %p4 = getelementptr i16, ptr addrspace(1) %p, i64 4
  %x4 = load i16, ptr addrspace(1) %p4, !invariant.load !{}
  %s4 = mul i16 %s3, %x4
  %p5 = getelementptr i16, ptr addrspace(1) %p, i64 5
  %x5 = load i16, ptr addrspace(1) %p5, !invariant.load !{}
  %s5 = mul i16 %s4, %x5
  %p7 = getelementptr i16, ptr addrspace(1) %p, i64 7
  %x7 = load i16, ptr addrspace(1) %p7, !invariant.load !{}
  %s7 = mul i16 %s5, %x7
  ret i16 %s7
}

; The fourth byte is surely there only in the stack slot.
; CHECK-LABEL: three_bytes(
; CHECK: .pragma "used_bytes_mask 0x7";
; CHECK-NEXT: ld.local.b32
; CHECK-NOT: pragma
; CHECK: ld.global.{{[bu]}}8
define void @three_bytes(ptr addrspace(1) %p, i64 %i) {
  %pixels = alloca [4 x i32], align 4
  call void @fill(ptr %pixels)
  %at = getelementptr i32, ptr %pixels, i64 %i
  call void @use_three(ptr %at)
  %generic = addrspacecast ptr addrspace(1) %p to ptr
  call void @use_three(ptr %generic)
  ret void
}

declare void @fill(ptr)
declare void @use(i8, i8, i8)

define internal void @use_three(ptr %p) alwaysinline {
  %p1 = getelementptr i8, ptr %p, i64 1
  %p2 = getelementptr i8, ptr %p, i64 2
  %r = load i8, ptr %p, align 4
  %g = load i8, ptr %p1
  %b = load i8, ptr %p2
  call void @use(i8 %r, i8 %g, i8 %b)
  ret void
}

; CHECK-LABEL: shorts_on_the_stack(
; CHECK-COUNT-2: st.local.b16
define i16 @shorts_on_the_stack(i16 %a, i16 %b, i64 %i) {
  %pair = alloca [2 x i16], align 4
  %second = getelementptr i16, ptr %pair, i64 1
  store i16 %a, ptr %pair, align 4
  store i16 %b, ptr %second
  %at = getelementptr i16, ptr %pair, i64 %i
  %r = load i16, ptr %at
  ret i16 %r
}

!0 = !{i32 1}
