; Both arms compute ten values, of which eight may wait in registers above the branch.
; RUN: -O2

; CHECK-COUNT-8: mul.lo.s32
; CHECK-NOT: mul.lo.s32
; CHECK: bra
; CHECK-COUNT-4: mul.lo.s32
define void @ten_products(i1 %c, i32 %x, ptr %p, ptr %q) {
  br i1 %c, label %a, label %b
a:
  fence seq_cst
  %a0 = mul i32 %x, 3
  store volatile i32 %a0, ptr %p
  %a1 = mul i32 %x, 5
  store volatile i32 %a1, ptr %p
  %a2 = mul i32 %x, 7
  store volatile i32 %a2, ptr %p
  %a3 = mul i32 %x, 9
  store volatile i32 %a3, ptr %p
  %a4 = mul i32 %x, 11
  store volatile i32 %a4, ptr %p
  %a5 = mul i32 %x, 13
  store volatile i32 %a5, ptr %p
  %a6 = mul i32 %x, 15
  store volatile i32 %a6, ptr %p
  %a7 = mul i32 %x, 17
  store volatile i32 %a7, ptr %p
  %a8 = mul i32 %x, 19
  store volatile i32 %a8, ptr %p
  %a9 = mul i32 %x, 21
  store volatile i32 %a9, ptr %p
  ret void
b:
  %b0 = mul i32 %x, 3
  store volatile i32 %b0, ptr %q
  %b1 = mul i32 %x, 5
  store volatile i32 %b1, ptr %q
  %b2 = mul i32 %x, 7
  store volatile i32 %b2, ptr %q
  %b3 = mul i32 %x, 9
  store volatile i32 %b3, ptr %q
  %b4 = mul i32 %x, 11
  store volatile i32 %b4, ptr %q
  %b5 = mul i32 %x, 13
  store volatile i32 %b5, ptr %q
  %b6 = mul i32 %x, 15
  store volatile i32 %b6, ptr %q
  %b7 = mul i32 %x, 17
  store volatile i32 %b7, ptr %q
  %b8 = mul i32 %x, 19
  store volatile i32 %b8, ptr %q
  %b9 = mul i32 %x, 21
  store volatile i32 %b9, ptr %q
  ret void
}
