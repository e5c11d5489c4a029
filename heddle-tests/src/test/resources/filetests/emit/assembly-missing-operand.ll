; RUN: -mcpu=sm_80
; CHECK-ERROR: inline assembly has no operand $1
define void @sleep(i32 %time) {
  call void asm sideeffect "nanosleep.u32 $1;", "r"(i32 %time)
  ret void
}
