; RUN: -O2 -mcpu=sm_90
@dynamic = external addrspace(3) global [0 x i32]
@other = external addrspace(3) global [0 x i32]
declare void @llvm.nvvm.barrier0()

; CHECK-LABEL: past_other_space(
; CHECK-NOT: ld.global
define i32 @past_other_space(ptr addrspace(1) %p, ptr addrspace(3) %s) {
  store i32 7, ptr addrspace(1) %p
  store i32 8, ptr addrspace(3) %s
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; CHECK-LABEL: cluster_overlaps_shared(
; CHECK: ld.shared
define i32 @cluster_overlaps_shared(ptr addrspace(7) %c, ptr addrspace(3) %s) {
  store i32 7, ptr addrspace(3) %s
  store i32 8, ptr addrspace(7) %c
  %r = load i32, ptr addrspace(3) %s
  ret i32 %r
}

; CHECK-LABEL: dynamic_arrays_overlap(
; CHECK: ld.shared
define i32 @dynamic_arrays_overlap() {
  store i32 7, ptr addrspace(3) @dynamic
  store i32 8, ptr addrspace(3) @other
  %r = load i32, ptr addrspace(3) @dynamic
  ret i32 %r
}

; Other threads write through the same noalias parameter.
; CHECK-LABEL: not_past_barrier(
; CHECK: st.global
; CHECK: bar.sync
; CHECK: ld.global
; CHECK: st.global
define ptx_kernel void @not_past_barrier(ptr addrspace(1) noalias %p) {
  store i32 7, ptr addrspace(1) %p
  call void @llvm.nvvm.barrier0()
  %v = load i32, ptr addrspace(1) %p
  %w = add i32 %v, 1
  store i32 %w, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: not_past_clobber(
; CHECK: ld.global
define i32 @not_past_clobber(ptr addrspace(1) %p) {
  store i32 7, ptr addrspace(1) %p
  call void asm sideeffect "", "~{memory}"() memory(none)
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; CHECK-LABEL: not_round_a_writing_loop(
; CHECK: ld.global
define void @not_round_a_writing_loop(ptr addrspace(1) %p, ptr addrspace(1) %q) {
entry:
  store i32 7, ptr addrspace(1) %p
  br label %loop
loop:
  %v = load i32, ptr addrspace(1) %p
  store i32 0, ptr addrspace(1) %q
  %more = icmp ne i32 %v, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: byte_of_a_word(
; CHECK-NOT: ld.global
; CHECK: {{bfe.u32 .*, 16, 8|prmt}}
define i8 @byte_of_a_word(ptr addrspace(1) %p, i32 %word) {
  store i32 %word, ptr addrspace(1) %p
  %p2 = getelementptr i8, ptr addrspace(1) %p, i64 2
  %r = load i8, ptr addrspace(1) %p2
  ret i8 %r
}

; CHECK-LABEL: half_that_sticks_out(
; CHECK: ld.global
define i16 @half_that_sticks_out(ptr addrspace(1) %p, i32 %word) {
  store i32 %word, ptr addrspace(1) %p
  %p3 = getelementptr i8, ptr addrspace(1) %p, i64 3
  %r = load i16, ptr addrspace(1) %p3, align 1
  ret i16 %r
}

; CHECK-LABEL: array_is_read_again_after_a_loop(
; CHECK: bra
; CHECK: ld.local.b32 {{%r[0-9]+}}, [__local_depot
define i32 @array_is_read_again_after_a_loop(i32 %x, i32 %start) {
entry:
  %array = alloca [8 x i32]
  store i32 %x, ptr %array
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %array, i32 %i
  %next = load i32, ptr %at
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  %r = load i32, ptr %array
  ret i32 %r
}

; Neither the byte's own store nor the word's reaches the load on both paths.
; CHECK-LABEL: byte_that_a_branch_may_change(
; CHECK: ld.global
define i8 @byte_that_a_branch_may_change(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) {
entry:
  %p1 = getelementptr i8, ptr addrspace(1) %p, i64 1
  store i32 287454020, ptr addrspace(1) %p
  store i8 7, ptr addrspace(1) %p1
  br i1 %c, label %change, label %join
change:
  store i8 9, ptr addrspace(1) %q
  br label %join
join:
  %r = load i8, ptr addrspace(1) %p1
  ret i8 %r
}
