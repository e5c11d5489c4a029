; RUN: -mcpu=sm_90a
; CHECK-ERROR: argument 1 of llvm.nvvm.mbarrier.inval.shared must be ptr addrspace(3), but is a value of type ptr
define void @f(i32 %n, ptr %p) {
  call void @llvm.nvvm.mbarrier.inval.shared(ptr %p)
  ret void
}

declare void @llvm.nvvm.mbarrier.inval.shared(ptr)
