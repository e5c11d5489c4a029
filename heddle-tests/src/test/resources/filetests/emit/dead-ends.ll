; `exit` follows whatever does not return, or ptxas would see a path to the code after it.
; RUN: -mcpu=sm_80
; RUN: -mcpu=sm_80 -O0

; CHECK: .extern .func fail() .noreturn;
declare void @fail() noreturn

; CHECK-LABEL: .func traps(
; CHECK: trap;
; CHECK-NEXT: exit;
define void @traps() {
  call void @llvm.trap()
  unreachable
}

; CHECK-LABEL: .func fails(
; CHECK: call.uni fail, ();
; CHECK-NEXT: }
; CHECK-NEXT: exit;
define void @fails() {
  call void @fail()
  ret void
}
