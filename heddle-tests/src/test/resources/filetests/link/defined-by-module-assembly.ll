; RUN: -mcpu=sm_80

; CHECK-NOT: .extern
; CHECK: call.uni {{.*}}, seven,
module asm ".func (.param .b32 r) seven() { st.param.b32 [r], 7; ret; }"

declare i32 @seven()

define ptx_kernel void @k(ptr %p) {
  %x = call i32 @seven()
  store i32 %x, ptr %p
  ret void
}
