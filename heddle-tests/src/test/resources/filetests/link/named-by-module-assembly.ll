; Module-level assembly follows the declarations of what it names. What it defines is its own.
; RUN: -O3
; CHECK-NOT: .extern
; CHECK: .func helper(
; CHECK-NOT: .extern
; CHECK: counter =
; CHECK: .func written_in_ptx()

module asm ".func written_in_ptx() { red.global.add.u32 [counter], 1; call helper; ret; }"

@counter = internal addrspace(1) global i32 1

define ptx_kernel void @kernel() {
  call void asm sideeffect "call written_in_ptx;", ""()
  ret void
}

define internal void @helper() {
  ret void
}

declare void @written_in_ptx()
