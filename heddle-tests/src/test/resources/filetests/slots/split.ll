; RUN: -O2 --print-after=optimize

@table = internal constant [4 x i32] [i32 2, i32 3, i32 5, i32 7], align 4

; The temporary in the middle is cut where the others are, so the pointer stays a pointer.
; CHECK-LABEL: @types_pass_through_copies(
; CHECK-NEXT: b0:
; CHECK-NEXT: store float %p1, ptr %p0
; CHECK-NEXT: ret void
define void @types_pass_through_copies(ptr %p, float %x) {
  %a = alloca {float, ptr}, align 8
  %b = alloca {float, ptr}, align 8
  %c = alloca {float, ptr}, align 8
  %first = insertvalue {float, ptr} poison, float %x, 0
  %pair = insertvalue {float, ptr} %first, ptr %p, 1
  store {float, ptr} %pair, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 16, i1 false)
  %field = getelementptr i8, ptr %c, i64 8
  %pointer = load ptr, ptr %field
  %value = load float, ptr %c
  store float %value, ptr %pointer
  ret void
}

; CHECK-LABEL: @mixed_widths(
; CHECK-NOT: alloca
; CHECK: ret i32 16910849
define i32 @mixed_widths() {
  %slot = alloca i32
  call void @llvm.memset.p0.i64(ptr %slot, i8 1, i64 4, i1 false)
  %middle = getelementptr i8, ptr %slot, i64 1
  store i16 522, ptr %middle, align 1
  %r = load i32, ptr %slot
  ret i32 %r
}

; CHECK-LABEL: @address_in_a_slot(
; CHECK-NEXT: b0:
; CHECK-NEXT: ret i32 %p0
define i32 @address_in_a_slot(i32 %x) {
  %value = alloca i32
  %reference = alloca ptr
  store i32 %x, ptr %value
  store ptr %value, ptr %reference
  %pointer = load ptr, ptr %reference
  %r = load i32, ptr %pointer
  ret i32 %r
}

; The other pointer may be null, so its load stays behind the condition.
; CHECK-LABEL: @select_of_pointers(
; CHECK-NOT: {{alloca|load}}
; CHECK: br i1
; CHECK: load i32, ptr %p2
define i32 @select_of_pointers(i1 %c, i32 %x, ptr %other) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %chosen = select i1 %c, ptr %slot, ptr %other
  %r = load i32, ptr %chosen
  ret i32 %r
}

; CHECK-LABEL: @copy_of_a_constant(
; CHECK-NOT: alloca
; CHECK: @table
define i32 @copy_of_a_constant(i64 %i) {
  %local = alloca [4 x i32], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %local, ptr @table, i64 16, i1 false)
  %element = getelementptr i32, ptr %local, i64 %i
  %r = load i32, ptr %element
  ret i32 %r
}

; CHECK-LABEL: @volatile_stays(
; CHECK: alloca
; CHECK: store volatile
define void @volatile_stays() {
  %slot = alloca i32
  store volatile i32 1, ptr %slot
  ret void
}

; CHECK-LABEL: @phi_of_structs(
; CHECK-NOT: phi {
; CHECK: phi i32
define i32 @phi_of_structs(i1 %c, ptr %p) {
entry:
  br i1 %c, label %read, label %end
read:
  %pair = load {i32, i64}, ptr %p
  br label %end
end:
  %merged = phi {i32, i64} [%pair, %read], [zeroinitializer, %entry]
  %r = extractvalue {i32, i64} %merged, 0
  ret i32 %r
}
