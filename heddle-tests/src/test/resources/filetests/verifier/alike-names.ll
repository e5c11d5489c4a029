; RUN: -O0 -mcpu=sm_80

; Names that end alike, quoted or not, and numbers far apart are all different values.
; CHECK-LABEL: names(
; CHECK: add.s32 [[A:%r[0-9]+]], {{.*}}, 1;
; CHECK: add.s32 [[B:%r[0-9]+]], [[A]], 2;
; CHECK: add.s32 [[C:%r[0-9]+]], [[A]], 3;
; CHECK: sub.s32 [[D:%r[0-9]+]], [[B]], [[C]];
; CHECK: mul.lo.s32 [[E:%r[0-9]+]], [[D]], [[A]];
; CHECK: xor.b32 {{.*}}, [[E]], [[D]];
define i32 @names(i32 %x) {
  %a.same.ending = add i32 %x, 1
  %b.same.ending=add i32 %"a.same.ending", 2
  %"\01a.same.ending" = add i32 %"a.same.endin\67", 3
  %1 = sub i32 %b.same.ending, %"\01a.same.ending"
  %2000000000 = mul i32 %1, %a.same.ending
  %2000000001 = xor i32 %2000000000, %1
  ret i32 %2000000001
}

; CHECK-LABEL: spaces(
; CHECK: st.global
; CHECK: st.shared
; CHECK: st.local
define void @spaces(ptr addrspace(1) %a, ptr addrspace( 3 ) %b, ptr  addrspace (05) %c) {
  store i32 1, ptr addrspace(01) %a
  store i32 2, ptr addrspace(3) %b
  store i32 3, ptr addrspace(5)%c
  ret void
}
