; RUN:
; CHECK-ERROR: %x is used where its definition may not have run
define i32 @f(i1 %c, i32 %a) {
  br i1 %c, label %left, label %join
left:
  %x = add i32 %a, 1
  br label %join
join:
  ret i32 %x
}
