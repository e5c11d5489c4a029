; RUN: -mcpu=sm_80 -nvptx-short-ptr -O0

; CHECK-LABEL: .func (.param .b64 func_retval0) narrow(
; CHECK: cvta.to.shared.u64 [[WIDE:%rd\d+]],
; CHECK-NEXT: cvt.u32.u64 [[SHORT:%r\d+]], [[WIDE]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[SHORT]];
define ptr addrspace(3) @narrow(ptr %p) {
  %shared = addrspacecast ptr %p to ptr addrspace(3)
  ret ptr addrspace(3) %shared
}

; CHECK-LABEL: ) widen(
; CHECK-NEXT: .param .b32 widen_param_0
; CHECK: cvt.u64.u32 [[WIDE:%rd\d+]],
; CHECK-NEXT: cvta.shared.u64 %rd{{\d+}}, [[WIDE]];
define ptr @widen(ptr addrspace(3) %p) {
  %generic = addrspacecast ptr addrspace(3) %p to ptr
  ret ptr %generic
}
