; RUN: -O2

; CHECK-LABEL: by_constant(
; CHECK-NOT: div
; CHECK: mul.hi.u32
define i32 @by_constant(i32 %a) {
  %r = udiv i32 %a, 10
  ret i32 %r
}

; CHECK-LABEL: narrow(
; CHECK: div.u32
define i64 @narrow(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %r = sdiv i64 %x, %y
  ret i64 %r
}

; The lowest i32 divided by -1 needs all 64 bits.
; CHECK-LABEL: wide(
; CHECK: div.s64
define i64 @wide(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %r = sdiv i64 %x, %y
  ret i64 %r
}

; CHECK-LABEL: both(
; CHECK: div.s32
; CHECK-NOT: {{div|rem}}
define i32 @both(i32 %a, i32 %b) {
  %r = srem i32 %a, %b
  %q = sdiv i32 %a, %b
  %s = xor i32 %q, %r
  ret i32 %s
}

; An index taken apart into three coordinates.
; CHECK-LABEL: remainder_of_remainder(
; CHECK-COUNT-2: div.s32
; CHECK-NOT: {{div|rem}}
define i32 @remainder_of_remainder(i32 %i, i32 %plane, i32 %row) {
  %z = sdiv i32 %i, %plane
  %rest = srem i32 %i, %plane
  %y = sdiv i32 %rest, %row
  %x = srem i32 %rest, %row
  %zy = xor i32 %z, %y
  %all = xor i32 %zy, %x
  ret i32 %all
}
