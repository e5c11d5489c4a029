; RUN: --link %S/inputs/helpers.ll
; CHECK-ERROR: @hook is defined in two modules
define i32 @hook() { ret i32 11 }
