; Whole rows that are added to an index become a constant beside its row.
; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @whole_rows(
; CHECK: lshr
; CHECK: add {{.*}}, 4
define i32 @whole_rows(i32 %x) {
  %index = and i32 %x, 1023
  %later = add i32 %index, 64
  %row = lshr i32 %later, 4
  ret i32 %row
}

; CHECK-LABEL: @part_of_a_row(
; CHECK: add {{.*}}, 72
; CHECK: lshr
define i32 @part_of_a_row(i32 %x) {
  %index = and i32 %x, 1023
  %later = add i32 %index, 72
  %row = lshr i32 %later, 4
  ret i32 %row
}

; CHECK-LABEL: @may_wrap(
; CHECK: add {{.*}}, 64
; CHECK: lshr
define i32 @may_wrap(i32 %x) {
  %index = mul i32 %x, %x
  %later = add i32 %index, 64
  %row = lshr i32 %later, 4
  ret i32 %row
}
