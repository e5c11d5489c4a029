; A slot whose lifetime starts again through a select shares its memory with no other.
; RUN: -O0
; RUN: -O2

; CHECK-LABEL: revived(
; CHECK-COUNT-2: .local {{.*}}[64]
define void @revived(ptr %elsewhere, i1 %c) {
  %a = alloca [64 x i8]
  %b = alloca [64 x i8]
  call void @llvm.lifetime.start.p0(i64 64, ptr %a)
  call void @use(ptr %a, ptr null)
  call void @llvm.lifetime.end.p0(i64 64, ptr %a)
  %either = select i1 %c, ptr %a, ptr %elsewhere
  call void @llvm.lifetime.start.p0(i64 64, ptr %either)
  call void @llvm.lifetime.start.p0(i64 64, ptr %b)
  call void @use(ptr %either, ptr %b)
  call void @llvm.lifetime.end.p0(i64 64, ptr %b)
  ret void
}

declare void @use(ptr, ptr)
