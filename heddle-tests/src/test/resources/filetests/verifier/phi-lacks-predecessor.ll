; RUN:
; CHECK-ERROR: this phi needs a value for each block that branches here
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %x = phi i32 [1, %left]
  ret i32 %x
}
