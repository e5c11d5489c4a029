; RUN: -mcpu=sm_80
; CHECK-ERROR: operand 0 of this inline assembly cannot meet the constraint 'n'
define void @wait(i32 %groups) {
  call void asm sideeffect "cp.async.wait_group $0;", "n"(i32 %groups)
  ret void
}
