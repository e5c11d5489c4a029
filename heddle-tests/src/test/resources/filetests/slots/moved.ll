; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @moved(
; CHECK: alloca
; CHECK-NOT: {{alloca|memcpy}}
; CHECK: }
define i32 @moved(i64 %i, i64 %j) {
  %a = alloca [16 x i32]
  %b = alloca [16 x i32]
  %ai = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %ai
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 64, i1 false)
  store i32 2, ptr %b
  %bj = getelementptr i32, ptr %b, i64 %j
  %r = load i32, ptr %bj
  ret i32 %r
}

; CHECK-LABEL: @source_changes(
; CHECK-COUNT-2: alloca
define i32 @source_changes(i64 %i, i64 %j) {
  %a = alloca [16 x i32]
  %b = alloca [16 x i32]
  %ai = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %ai
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 64, i1 false)
  store i32 2, ptr %a
  %bj = getelementptr i32, ptr %b, i64 %j
  %r = load i32, ptr %bj
  ret i32 %r
}

; CHECK-LABEL: @copy_of_zeros(
; CHECK-NOT: alloca
; CHECK: memset{{.*}}%p0, i8 0, i64 4096
define void @copy_of_zeros(ptr %p) {
  %zeros = alloca [4096 x i8]
  call void @llvm.memset.p0.i64(ptr %zeros, i8 0, i64 4096, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %zeros, i64 4096, i1 false)
  ret void
}
