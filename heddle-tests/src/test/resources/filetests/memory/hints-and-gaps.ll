; RUN: -mcpu=sm_80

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
