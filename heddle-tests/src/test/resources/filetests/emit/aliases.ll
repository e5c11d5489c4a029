; RUN: -mcpu=sm_80 -O0

; CHECK: .visible .func (.param .b32 func_retval0) second_name();
@second_name = alias i32 (), ptr @value
@launch = alias void (ptr), ptr @hidden
@launch_again = alias void (ptr), ptr @hidden
@field = internal alias i32, getelementptr (i8, ptr addrspace(1) @pair, i64 4)
@pair = addrspace(1) global [2 x i32] zeroinitializer

; CHECK-LABEL: func_retval0) value()
; CHECK: [pair+4]
define i32 @value() {
  %v = load i32, ptr addrspace(1) @field
  ret i32 %v
}

; CHECK-LABEL: .visible .entry launch(
define private ptx_kernel void @hidden(ptr %out) "nvvm.maxntid"="64" {
  store i32 1, ptr %out
  ret void
}

; A kernel cannot be called, but a device function with its code can.
; CHECK-LABEL: .visible .entry caller(
; CHECK: call.uni launch$device,
define ptx_kernel void @caller(ptr %out) {
  call ptx_kernel void @launch(ptr %out)
  ret void
}

; CHECK-LABEL: .visible .entry launch_again(
; CHECK: .maxntid 64
; CHECK: .alias second_name, value;
