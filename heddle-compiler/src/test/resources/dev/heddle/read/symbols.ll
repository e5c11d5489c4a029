source_filename = "symbols.cu"
target datalayout = "e-p3:32:32-i64:64"
target triple = "nvptx64-nvidia-cuda"
module asm ".pragma \22nounroll\22;"

%opaque = type opaque
$shared = comdat any

; CHECK: @__unnamed_1 = internal addrspace(3) global i32 {{.*}}, align 16
@0 = private unnamed_addr addrspace(3) global i32 undef, align 16
; CHECK: @"odd name" = weak addrspace(1) externally_initialized
@"odd name" = weak hidden addrspace(1) externally_initialized global i8 0, section "data"
; CHECK: @elsewhere = external addrspace(1)
@elsewhere = external addrspace(1) global %opaque
@managed = addrspace(1) global i32 0
; CHECK-NOT: llvm.used
@llvm.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"
@other = alias void (), ptr @kept

; CHECK: define internal void @kept() noinline {
define internal void @kept() #0 { ret void }

; CHECK: @shared(ptr noalias readonly captures(none) align 4 %p0, {{.*}} convergent "denormal-fp-math-f32"="preserve-sign
define linkonce_odr void @shared(ptr noalias readonly captures(none) align 4 %p, ptr addrspace(3) %s) local_unnamed_addr #1 comdat align 2 {
  ret void
}

; CHECK: ptx_kernel void @annotated(ptr "nvvm.grid_constant" byval(i32) {{.*}} "nvvm.maxntid"="1,2"
define void @annotated(ptr byval(i32) %0, i64 %image) { ret void }

; CHECK: @bounded() "nvvm.reqntid"="8,4" "nvvm.maxnreg"="40"
; CHECK: @other = alias {{.*}} @kept
define ptx_kernel void @bounded() "nvvm.reqntid"="8,4" "nvvm.maxnreg"="40" { ret void }

attributes #0 = { noinline "denormal-fp-math-f32"="ieee" "denormal-fp-math"="preserve-sign" }
attributes #1 = { convergent "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="sm_86" }

!nvvm.annotations = !{!0, !1, !3}
!0 = !{ptr @annotated, !"kernel", i32 1, !"maxntidy", i32 2}
!1 = !{ptr @annotated, !"grid_constant", !2, !"rdoimage", i32 1}
!2 = !{i32 1}
!3 = !{ptr addrspace(1) @managed, !"managed", i32 1}
