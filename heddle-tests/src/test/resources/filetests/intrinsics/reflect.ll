; The side that __nvvm_reflect rules out may use what the GPU lacks, even without optimisation.
; RUN: -mcpu=sm_60 -O0 --check-prefix=OLD
; RUN: -mcpu=sm_75 --check-prefix=NEW
; RUN: -mcpu=sm_75 -nvvm-reflect-add=__CUDA_ARCH=600 --check-prefix=OLD
; CHECK-LABEL: pause(
; OLD-NOT: nanosleep
; NEW: nanosleep.u32 100;
; CHECK: ret;
@arch = private addrspace(4) constant [12 x i8] c"__CUDA_ARCH\00"

define void @pause() {
  %arch = call i32 @__nvvm_reflect(ptr addrspacecast (ptr addrspace(4) @arch to ptr))
  %can = icmp uge i32 %arch, 700
  br i1 %can, label %sleep, label %done
sleep:
  call void @llvm.nvvm.nanosleep(i32 100)
  br label %done
done:
  ret void
}

declare i32 @__nvvm_reflect(ptr)
declare void @llvm.nvvm.nanosleep(i32)
