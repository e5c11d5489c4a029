; RUN: -mcpu=sm_35
; RUN: -mcpu=sm_35 -O0

; This GPU has no stack instructions, and an alloca that runs once needs none.
; CHECK-LABEL: once(
; CHECK: .local .align 8 .b8 {{\w+}}[24];
define void @once(i1 %wanted) {
  br i1 %wanted, label %scope, label %done
scope:
  %mark = call ptr @llvm.stacksave()
  %memory = alloca i64, i32 3
  call void @fill(ptr %memory)
  call void @llvm.stackrestore(ptr %mark)
  br label %done
done:
  ret void
}

declare void @fill(ptr)
