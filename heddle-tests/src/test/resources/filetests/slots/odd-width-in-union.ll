; A narrow member of a union costs the wider ones no bits.
; RUN: -O2

; CHECK-LABEL: flag_or_count(
; CHECK: 4862
define i32 @flag_or_count() {
  %union = alloca i16
  store i1 false, ptr %union
  store i16 4862, ptr %union
  %back = load i16, ptr %union
  %wide = zext i16 %back to i32
  ret i32 %wide
}

; CHECK-LABEL: twelve_bits(
; CHECK: 305459199
define i32 @twelve_bits() {
  %union = alloca i32
  store i12 1, ptr %union
  store i32 305459199, ptr %union
  %back = load i32, ptr %union
  ret i32 %back
}
