; A copy that would read outside its source never runs, but the slot may still be read.
; RUN: -O2

@rows = addrspace(1) externally_initialized constant [2 x i32] zeroinitializer, align 4

; CHECK-LABEL: past_the_end(
; CHECK: bra
; CHECK: ld.global
; CHECK: call
define i32 @past_the_end(i1 %inside) {
entry:
  %row = alloca i32
  br i1 %inside, label %copy, label %read
copy:
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %row, ptr addrspace(1) align 4 getelementptr (i8, ptr addrspace(1) @rows, i64 8), i64 4, i1 false)
  call void @work()
  br label %read
read:
  %word = load i32, ptr %row
  %result = select i1 %inside, i32 %word, i32 0
  ret i32 %result
}

declare void @work()
