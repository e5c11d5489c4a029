; RUN: -O2
; CHECK-ERROR: assembly names the alias @other, which PTX cannot have; name @counter

@counter = internal addrspace(1) global i32 1
@other = internal alias i32, ptr addrspace(1) @counter

define ptx_kernel void @kernel() {
  call void asm sideeffect "red.global.add.u32 [other], 1;", ""()
  ret void
}
