; RUN: --passes=flatten-branches --print-after=optimize

; The arm runs whatever the condition, so it loses its promise. Nothing folds the dead product.
; CHECK: mul i32
; CHECK: [[NEXT:%v[0-9]+]] = add i32 %p1, 1
; CHECK-NEXT: select i1 %p0, i32 [[NEXT]], i32 %p1
define i32 @f(i1 %c, i32 %x) {
entry:
  %dead = mul i32 %x, 1
  br i1 %c, label %arm, label %join
arm:
  %next = add nsw i32 %x, 1
  br label %join
join:
  %result = phi i32 [ %next, %arm ], [ %x, %entry ]
  ret i32 %result
}
