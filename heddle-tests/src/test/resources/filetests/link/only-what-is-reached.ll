; RUN: --link %S/inputs/helpers.ll -O0 --print-after=link

; CHECK: define internal i32 @private(
; CHECK-NEXT: b0:
; CHECK-NEXT: ret i32 11
define internal i32 @private() { ret i32 11 }

; CHECK: define i32 @callback(
define i32 @callback(i32 %x) {
  %own = call i32 @private()
  ret i32 %own
}

; CHECK-NOT: @never_called
define internal void @never_called() { ret void }

; CHECK: define ptx_kernel void @kernel(
define ptx_kernel void @kernel(ptr %p) {
  %x = call i32 @helper(i32 1)
  store i32 %x, ptr %p
  ret void
}

; CHECK-DAG: @counter = addrspace(1) global
; CHECK-DAG: define internal i32 @helper(
; CHECK-DAG: define internal i32 @private_{{\d+}}(
; CHECK-NOT: unused
declare i32 @helper(i32)
