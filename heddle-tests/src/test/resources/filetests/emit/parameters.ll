; Parameters lie where llc and nvcc put them.
; RUN: -mcpu=sm_80

%pair = type { i8, i32 }

; CHECK-LABEL: .visible .entry kernel(
; CHECK-NEXT: .param .u8 kernel_param_0,
; CHECK-NEXT: .param .u32 kernel_param_1,
; CHECK-NEXT: .param .align 2 .b8 kernel_param_2[2],
; CHECK-NEXT: .param .f64 kernel_param_3,
; CHECK-NEXT: .param .u64 .ptr .align 1 kernel_param_4,
; CHECK-NEXT: .param .u64 .ptr .global .align 16 kernel_param_5,
; CHECK-NEXT: .param .u64 .ptr .shared .align 1 kernel_param_6,
; CHECK-NEXT: .param .align 32 .b8 kernel_param_7[8]
define ptx_kernel void @kernel(i1, i24, half, double, ptr, ptr addrspace(1) align 16, ptr addrspace(3), ptr byval(%pair) align 32) {
  ret void
}

; CHECK-LABEL: .visible .func (.param .align 16 .b8 func_retval0[16]) device(
; CHECK-NEXT: .param .b32 device_param_0,
; CHECK-NEXT: .param .align 16 .b8 device_param_1[16],
; CHECK-NEXT: .param .align 16 .b8 device_param_2[8],
; CHECK-NEXT: .param .align 128 .b8 device_param_3[256],
; CHECK-NEXT: .param .b64 device_param_4
define i128 @device(i8, <3 x float>, %pair alignstack(16), <64 x float>, ...) {
  ret i128 0
}
