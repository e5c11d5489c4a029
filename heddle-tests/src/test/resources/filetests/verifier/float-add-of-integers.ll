; RUN:
; CHECK-ERROR: fadd cannot take (i32, i32)
define i32 @f(i32 %a) {
  %x = fadd i32 %a, %a
  ret i32 %x
}
