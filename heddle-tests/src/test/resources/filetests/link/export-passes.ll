; Each of the steps between linking and optimising is a pass with a name.
; RUN: --print-after=constructors --check-prefix=CONSTRUCTORS
; RUN: --print-after=resolve-aliases --check-prefix=ALIASES
; RUN: --print-after=called-kernels --check-prefix=KERNELS
; CONSTRUCTORS: @__init_array_object_setup_
; ALIASES: call void @inner()
; KERNELS: call void @{{"?}}inner$device

@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @setup, ptr null}]
@other = internal alias void (), ptr @inner

define internal void @setup() {
  ret void
}

define ptx_kernel void @inner() {
  ret void
}

define ptx_kernel void @outer() {
  call void @other()
  ret void
}
