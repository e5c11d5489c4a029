; What only the text of inline assembly names is kept, and declared before that text.
; RUN: -O0
; RUN: -O3
; CHECK-NOT: unused
; CHECK-DAG: .func helper(
; CHECK-DAG: .func copied(
; CHECK-DAG: .extern .func elsewhere(
; CHECK-DAG: .weak .func inline_function(
; CHECK-DAG: counter =
; CHECK-DAG: dotted_$_name =
; CHECK-DAG: .u64 ring =
; CHECK-LABEL: .entry kernel(
; CHECK-NOT: .func unused

@counter = internal addrspace(1) global i32 1
@dotted.name = private addrspace(1) global i32 2
@ring = internal addrspace(1) global ptr addrspace(1) @back
@back = internal addrspace(1) global ptr addrspace(1) @ring
@copied = internal alias void (), ptr @helper
@exported = alias void (), ptr @helper

define ptx_kernel void @kernel() {
  call void @inlined()
  call void asm sideeffect "{ .reg .b64 r; mov.u64 r, dotted_$$_name; mov.u64 r, ring; }", ""()
  call void asm sideeffect "call copied; call elsewhere; call inline_function; // unused", ""()
  ret void
}

define internal void @inlined() {
  call void asm sideeffect "call helper;", ""()
  ret void
}

define internal void @helper() {
  call void asm sideeffect "red.global.add.u32 [counter], 1;", ""()
  ret void
}

define linkonce_odr void @inline_function() {
  ret void
}

define internal void @unused() {
  call void asm sideeffect "call unused_too;", ""()
  ret void
}

define internal void @unused_too() {
  ret void
}

declare void @elsewhere()
