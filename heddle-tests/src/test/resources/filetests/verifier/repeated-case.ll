; RUN:
; CHECK-ERROR: the cases of a switch must be different
define void @f(i32 %a) {
  switch i32 %a, label %done [i32 1, label %done i32 1, label %done]
done:
  ret void
}
