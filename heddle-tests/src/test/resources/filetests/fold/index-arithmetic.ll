; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @two_factors(
; CHECK: mul nsw i32 {{%\w+}}, 15
define i32 @two_factors(i32 %x) {
  %a = mul nsw i32 %x, 3
  %b = mul nsw i32 %a, 5
  ret i32 %b
}

; CHECK-LABEL: @factors_overflow(
; CHECK: mul i8
define i8 @factors_overflow(i8 %x) {
  %a = mul nsw i8 %x, 15
  %b = mul nsw i8 %a, 9
  ret i8 %b
}

; CHECK-LABEL: @bit_of_word(
; CHECK: and i32 {{%\w+}}, 31
; CHECK-NOT: srem
define i32 @bit_of_word(i32 %x) {
  %place = srem i32 %x, 32
  %bit = shl i32 1, %place
  ret i32 %bit
}
