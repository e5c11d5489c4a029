; RUN: -mcpu=sm_80

; CHECK-LABEL: sum(
; CHECK: add.cc
; CHECK-NEXT: addc.cc
; CHECK-NEXT: addc.{{[su]}}64
define i192 @sum(i192 %a, i192 %b) {
  %r = add i192 %a, %b
  ret i192 %r
}

; CHECK-LABEL: signed_product(
; CHECK-DAG: mul.lo.{{[su]}}64
; CHECK-DAG: mul.hi.s64
; CHECK-NOT: {{mul|mad}}
; CHECK: ret;
define i128 @signed_product(i64 %a, i64 %b) {
  %x = sext i64 %a to i128
  %y = sext i64 %b to i128
  %r = mul i128 %x, %y
  ret i128 %r
}

; The statements pass a carry, which a chain of ours would destroy.
; CHECK-LABEL: between_statements(
; CHECK: add.cc.u32
; CHECK-NOT: .cc
; CHECK: addc.u32
define i32 @between_statements(i32 %x, i128 %a, i128 %b, ptr %out) {
  %low = call i32 asm sideeffect "add.cc.u32 $0, $1, $1;", "=r,r"(i32 %x)
  %sum = add i128 %a, %b
  store i128 %sum, ptr %out
  %high = call i32 asm sideeffect "addc.u32 $0, $1, 0;", "=r,r"(i32 %low)
  ret i32 %high
}
