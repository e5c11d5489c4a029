; RUN: -mcpu=sm_80

; CHECK-LABEL: majority(
; CHECK-NOT: {{and|or}}.b32
; CHECK: lop3.b32 {{.*}}, 232;
define i32 @majority(i32 %a, i32 %b, i32 %c) {
  %both = and i32 %a, %b
  %either = or i32 %a, %b
  %third = and i32 %c, %either
  %r = or i32 %both, %third
  ret i32 %r
}
