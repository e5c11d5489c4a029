; RUN: --link %S/inputs/helpers.ll

; CHECK: .visible .func {{.*}} hook(
; CHECK: 22
define weak i32 @hook() { ret i32 11 }
