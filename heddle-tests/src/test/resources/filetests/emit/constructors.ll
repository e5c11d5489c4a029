; The host's run time finds constructors by these names, and launches the kernels that call them.
; RUN: -mcpu=sm_80
source_filename = "e.ll"

@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @setup, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @setup, ptr null }]

; CHECK: .visible .const .align 8 .u64 __init_array_object_setup_f2603b2eec19794d_7 = setup;
; CHECK: .weak .global .align 8 .u64 __init_array_start;
; CHECK: .weak .global .align 8 .u64 __init_array_end;
; CHECK: __fini_array_object_setup_f2603b2eec19794d_65535 = setup;
define internal void @setup() {
  ret void
}

; CHECK: .weak .entry nvptx$device$init()
; CHECK-NEXT: .maxntid 1
; CHECK: call %rd
; CHECK: .weak .entry nvptx$device$fini()
; CHECK: -8
