; RUN: -O2

; CHECK-NOT: local
; CHECK: st.global.v4
define void @clear(ptr addrspace(1) %p) {
  %zeros = alloca [512 x i8], align 16
  call void @llvm.memset.p0.i64(ptr align 16 %zeros, i8 0, i64 512, i1 false)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) align 16 %p, ptr align 16 %zeros, i64 512, i1 false)
  ret void
}
