; RUN: -O2 --print-after=optimize

define internal i32 @overwrites(ptr byval([2 x i32]) align 4 %copy) {
  %old = load i32, ptr %copy
  store i32 0, ptr %copy
  ret i32 %old
}

; CHECK-LABEL: @callee_writes_its_own_copy(
; CHECK-NOT: {{store|alloca}}
; CHECK: load i32, ptr %p0
; CHECK-NEXT: ret
define i32 @callee_writes_its_own_copy(ptr %p) {
  %r = call i32 @overwrites(ptr byval([2 x i32]) align 4 %p)
  ret i32 %r
}

declare void @takes(ptr byval([64 x i64]) align 8)

; CHECK-LABEL: @passed_in_place(
; CHECK-NOT: alloca
; CHECK: call void @takes(ptr {{.*}} %p0)
define void @passed_in_place(ptr %p) {
  %temporary = alloca [64 x i64], align 8
  %unused = alloca i32
  store i32 0, ptr %unused
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %temporary, ptr align 8 %p, i64 512, i1 false)
  call void @takes(ptr byval([64 x i64]) align 8 %temporary)
  ret void
}

; A slot that is only stored to is still read by a call that takes it by value.
; CHECK-LABEL: @read_by_the_call(
; CHECK: store i64 %p0
; CHECK: call void @takes
define void @read_by_the_call(i64 %x) {
  %argument = alloca [64 x i64], align 8
  store i64 %x, ptr %argument
  call void @takes(ptr byval([64 x i64]) align 8 %argument)
  ret void
}
