; No piece of a slot is wider than the alignment with which the slot is declared.
; RUN: -mcpu=sm_80

; CHECK-LABEL: .entry lowered(
; CHECK: .param .align 4 .b8 lowered_param_0[16]
; CHECK-NOT: ld.param.v
; CHECK: ret;
define ptx_kernel void @lowered(ptr byval([4 x i32]) align 16 alignstack(4) %s, ptr %out) {
  %v = load <4 x i32>, ptr %s, align 16
  store <4 x i32> %v, ptr %out
  ret void
}

; CHECK-LABEL: .func caller(
; CHECK-NOT: .param.v
; CHECK: ret;
define void @caller(ptr %p) {
  %v = load <4 x i32>, ptr %p
  %r = call <4 x i32> @callee(ptr byval([4 x i32]) align 16 %p, <4 x i32> %v)
  store <4 x i32> %r, ptr %p
  ret void
}

declare alignstack(4) <4 x i32> @callee(ptr byval([4 x i32]) align 4, <4 x i32> alignstack(4))
