; Stack slots share memory only if they are never alive together.
; RUN: -mcpu=sm_80

declare void @use(ptr)

; CHECK-LABEL: .func apart(
; CHECK: .local .align 16 .b8 __local_depot0_0[64];
; CHECK-NOT: .local .align
define void @apart() {
  %a = alloca [64 x i8]
  %b = alloca [32 x i8], align 16
  call void @llvm.lifetime.start(ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end(ptr %b)
  ret void
}

; %b starts late in the loop, and is still alive when %a starts again.
; CHECK-LABEL: .func round_a_loop(
; CHECK: __local_depot1_0[64];
; CHECK-NEXT: __local_depot1_1[32];
define void @round_a_loop(ptr %flag) {
entry:
  %a = alloca [64 x i8]
  %b = alloca [32 x i8]
  br label %loop
loop:
  call void @llvm.lifetime.start(ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %b)
  %word = load volatile i32, ptr %flag
  %more = icmp ne i32 %word, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}
