; RUN: -mcpu=sm_80 --optimized-input=true
; RUN: -mcpu=sm_80 --optimized-input=false
; RUN: -mcpu=sm_80 -O1

; Which symbols the PTX has does not depend on whether the input counts as optimised.
; CHECK-NOT: {{table|virtual|inlined}}
; CHECK: .global {{.*}} for_the_host
; CHECK-NOT: {{table|virtual|inlined}}
; CHECK: .weak .func kept_on_purpose
; CHECK-NOT: {{table|virtual|inlined}}
@for_the_host = internal addrspace(1) global i32 7
@table = linkonce_odr constant [2 x ptr] [ptr @inlined, ptr @pure_virtual]

declare void @pure_virtual()

define linkonce_odr void @kept_on_purpose() {
  ret void
}

define linkonce_odr void @inlined(ptr %out) {
  store i32 1, ptr %out
  ret void
}

define ptx_kernel void @k(ptr %out) {
  %variable = alloca ptr
  store ptr %out, ptr %variable
  %place = load ptr, ptr %variable
  call void @inlined(ptr %place)
  ret void
}
