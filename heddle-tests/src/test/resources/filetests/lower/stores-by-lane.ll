; RUN: -mcpu=sm_80 -O0

; CHECK-LABEL: constant_mask(
; CHECK: st.b32 {{.*}}, 1;
; CHECK-NOT: , 2;
; CHECK: st.b32 {{.*}}, 3;
define void @constant_mask(ptr %p) {
  call void @llvm.masked.store.v3i32.p0(<3 x i32> <i32 1, i32 2, i32 3>, ptr align 4 %p, <3 x i1> <i1 1, i1 0, i1 1>)
  ret void
}

; CHECK-LABEL: pattern(
; CHECK: [[LOOP:\$L__BB\w+]]:
; CHECK: st.v2.b64
; CHECK: bra{{.*}} [[LOOP]];
define void @pattern(ptr %p, i128 %value, i32 %count) {
  call void @llvm.experimental.memset.pattern.p0.i128.i32(ptr align 16 %p, i128 %value, i32 %count, i1 false)
  ret void
}
