; RUN: -O0 -mcpu=sm_80
; LLVM's optimiser takes a definition of over 16 bytes to be aligned to 16, and says so only on loads.
; CHECK-DAG: .align 16 {{.*}} large[
; CHECK-DAG: .align 4 {{.*}} small[
; CHECK-DAG: .align 4 {{.*}} stated[
; CHECK-DAG: .align 4 {{.*}} replaceable[
; CHECK: .local .align 8
@large = addrspace(1) global [5 x i32] zeroinitializer
@small = addrspace(1) global [4 x i32] zeroinitializer
@stated = addrspace(1) global [5 x i32] zeroinitializer, align 4
@replaceable = weak addrspace(1) global [5 x i32] zeroinitializer

define void @f() {
  %slot = alloca { i32, i32 }
  %all = load <2 x i32>, ptr addrspace(1) @large, align 16
  store volatile <2 x i32> %all, ptr %slot, align 8
  ret void
}
