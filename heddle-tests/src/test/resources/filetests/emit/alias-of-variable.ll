; RUN: -mcpu=sm_80

; CHECK-NOT: hidden
; CHECK: .visible .global .align 4 .u32 counter = 7;
@hidden = internal addrspace(1) global i32 7
@counter = alias i32, ptr addrspace(1) @hidden

; The host may have written it.
; CHECK: ld.global.b32 {{.*}}[counter]
; CHECK-NOT: hidden
define i32 @read() {
  %value = load i32, ptr addrspace(1) @hidden
  ret i32 %value
}
