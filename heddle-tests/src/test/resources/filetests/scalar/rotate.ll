; RUN: -O2 --print-after=dead-code

; CHECK-LABEL: define i32 @right
; CHECK: call i32 @llvm.fshr.i32(i32 %p0, i32 %p0, i32 %p1)
define i32 @right(i32 %x, i32 %r) {
  %low = lshr i32 %x, %r
  %minus = sub i32 0, %r
  %up = and i32 %minus, 31
  %high = shl i32 %x, %up
  %both = or i32 %low, %high
  ret i32 %both
}

; CHECK-LABEL: define i32 @two_values
; CHECK-NOT: fsh
; CHECK: }
define i32 @two_values(i32 %x, i32 %y, i32 %r) {
  %low = lshr i32 %x, %r
  %minus = sub i32 0, %r
  %up = and i32 %minus, 31
  %high = shl i32 %y, %up
  %both = or i32 %low, %high
  ret i32 %both
}
