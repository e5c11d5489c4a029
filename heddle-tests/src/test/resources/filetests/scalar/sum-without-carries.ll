; RUN: -mcpu=sm_80

; CHECK-LABEL: byte_of_word(
; CHECK: ld.{{.*}}+3];
define i8 @byte_of_word(ptr %p, i32 %i) {
  %start = shl i32 %i, 2
  %index = add i32 %start, 3
  %wide = zext i32 %index to i64
  %at = getelementptr i8, ptr %p, i64 %wide
  %r = load i8, ptr %at
  ret i8 %r
}

; CHECK-LABEL: below_the_sign_bit(
; CHECK: ld.{{.*}}+5];
define i8 @below_the_sign_bit(ptr %p, i32 %i) {
  %start = lshr i32 %i, 1
  %index = add i32 %start, 5
  %wide = zext i32 %index to i64
  %at = getelementptr i8, ptr %p, i64 %wide
  %r = load i8, ptr %at
  ret i8 %r
}
