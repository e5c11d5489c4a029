; RUN:
; CHECK-ERROR: nothing may branch to the entry block
define void @f() {
entry:
  br label %entry
}
