; RUN: -mcpu=sm_80 -O0

; CHECK: .extern .func (.param .b32 func_retval0) external(
; CHECK-NOT: unused
declare i32 @external(i32)
declare void @unused()

; CHECK-LABEL: ) direct(
; CHECK: st.param.b32 [$param0], 7;
; CHECK-NEXT: call.uni ($retval), external, ($param0);
; CHECK-NEXT: ld.param.b32 %r{{\d+}}, [$retval];
define i32 @direct() {
  %r = call i32 @external(i32 7)
  ret i32 %r
}

; CHECK-LABEL: .func indirect(
; CHECK: [[PROTOTYPE:\S+]]: .callprototype _ (.param .b64 _) .noreturn;
; CHECK-NEXT: call %rd{{\d+}}, ($param0), [[PROTOTYPE]];
define void @indirect(ptr %f) {
  call void %f(double 1.0) noreturn
  unreachable
}

; ptxas refuses a direct call with other parameters than the function's.
; CHECK-LABEL: .func mismatched(
; CHECK: mov.u64 [[ADDRESS:%rd\d+]], external;
; CHECK: call [[ADDRESS]], (),
define void @mismatched() {
  call void @external()
  ret void
}
