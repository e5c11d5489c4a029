; RUN: -O2 --print-after=dead-code

; Equal instructions merge, and keep only the promises that both made.
; CHECK-LABEL: define i32 @merged
; CHECK: [[SUM:%v\d+]] = add i32 %p0, %p1
; CHECK-NEXT: mul i32 [[SUM]], [[SUM]]
define i32 @merged(i32 %a, i32 %b) {
  %x = add nsw i32 %a, %b
  %y = add i32 %b, %a
  %r = mul i32 %x, %y
  ret i32 %r
}

; A condition is known below the branch on it.
; CHECK-LABEL: define i32 @decided
; CHECK-NOT: select
; CHECK: }
define i32 @decided(i32 %a, ptr %p) {
  %c = icmp slt i32 %a, 7
  br i1 %c, label %small, label %done
small:
  %again = icmp sle i32 %a, 6
  %v = select i1 %again, i32 5, i32 9
  store volatile i32 %v, ptr %p
  br label %done
done:
  ret i32 0
}

; Constants go through branches and phis in one walk.
; CHECK-LABEL: define i32 @propagated
; CHECK-NEXT: b0:
; CHECK-NEXT: ret i32 12
define i32 @propagated(i32 %a) {
  %zero = sub i32 %a, %a
  %c = icmp eq i32 %zero, 0
  br i1 %c, label %yes, label %no
yes:
  br label %join
no:
  br label %join
join:
  %v = phi i32 [4, %yes], [%a, %no]
  %r = mul i32 %v, 3
  ret i32 %r
}
