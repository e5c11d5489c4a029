; Folding finds the callee, but ptxas refuses a call that names a kernel.
; RUN: -mcpu=sm_75
; CHECK-NOT: call.uni
; CHECK: .callprototype
@table = internal constant ptr @child

define ptx_kernel void @parent() {
  %callee = load ptr, ptr @table
  call void %callee()
  ret void
}

define ptx_kernel void @child() noinline {
  store volatile i32 1, ptr null
  ret void
}
