; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @same_mask(
; CHECK: xor i32
; CHECK-NEXT: and i32 {{.*}}, 5
; CHECK-NEXT: icmp ne i32 {{.*}}, 0
define i1 @same_mask(i32 %a, i32 %b) {
  %x = and i32 %a, 5
  %y = and i32 %b, 5
  %r = icmp ne i32 %x, %y
  ret i1 %r
}

; CHECK-LABEL: @other_mask(
; CHECK-NOT: xor
define i1 @other_mask(i32 %a, i32 %b) {
  %x = and i32 %a, 5
  %y = and i32 %b, 6
  %r = icmp ne i32 %x, %y
  ret i1 %r
}

; CHECK-LABEL: @order(
; CHECK-NOT: xor
define i1 @order(i32 %a, i32 %b) {
  %x = and i32 %a, 5
  %y = and i32 %b, 5
  %r = icmp ult i32 %x, %y
  ret i1 %r
}
