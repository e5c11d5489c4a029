; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @invariant(
; CHECK: load
; CHECK: mul
; CHECK: phi
define void @invariant(ptr %p, i32 %n, ptr noalias %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %x = load i32, ptr %q
  %y = mul i32 %x, %n
  %element = getelementptr i32, ptr %p, i32 %i
  store i32 %y, ptr %element
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @may_be_overwritten(
; CHECK: phi
; CHECK: load
define void @may_be_overwritten(ptr %p, i32 %n, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %x = load i32, ptr %q
  %element = getelementptr i32, ptr %p, i32 %i
  store i32 %x, ptr %element
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

@flag = internal addrspace(3) global i32 undef

; Threads that skip the load must not make it, since another may be writing there.
; CHECK-LABEL: @guarded_shared_load(
; CHECK: phi
; CHECK: load
define void @guarded_shared_load(ptr addrspace(1) %p, i32 %n, i1 %first) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  br i1 %first, label %read, label %latch
read:
  %x = load i32, ptr addrspace(3) @flag
  %element = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 %x, ptr addrspace(1) %element
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @sum_in_a_register(
; CHECK: load i32, ptr %p2
; CHECK: phi
; CHECK-NOT: store
; CHECK: br i1
; CHECK: store i32 {{.*}}, ptr %p2
define void @sum_in_a_register(ptr %p, i32 %n, ptr noalias %sum) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %element = getelementptr i32, ptr %p, i32 %i
  %x = load i32, ptr %element
  %old = load i32, ptr %sum
  %new = add i32 %old, %x
  store i32 %new, ptr %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; Other threads see the sum at each barrier.
; CHECK-LABEL: @published_sum(
; CHECK: phi
; CHECK: store
; CHECK-NEXT: barrier
define void @published_sum(ptr %p, i32 %n, ptr noalias %sum) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %element = getelementptr i32, ptr %p, i32 %i
  %x = load i32, ptr %element
  %old = load i32, ptr %sum
  %new = add i32 %old, %x
  store i32 %new, ptr %sum
  call void @llvm.nvvm.barrier0()
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @last_value(
; CHECK-NEXT: b0:
; CHECK-NEXT: store i32 100000, ptr %p0
define void @last_value(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 100000
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  store i32 %next, ptr %p
  ret void
}

; CHECK-LABEL: @rotated(
; CHECK: icmp sgt i32 %p1, 0
; CHECK: store
; CHECK-NOT: br label
; CHECK: br i1
define void @rotated(ptr %p, i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [0, %entry], [%next, %body]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %end
body:
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
end:
  ret void
}

; Before sm_70, the release must stay in the loop, or the winner waits for the losers.
; CHECK-LABEL: @spin_lock(
; CHECK: cmpxchg
; CHECK: br i1
; CHECK: atomicrmw
; CHECK: phi i1
; CHECK-NEXT: br i1
define void @spin_lock(ptr %lock) {
entry:
  br label %try
try:
  %pair = cmpxchg ptr %lock, i32 0, i32 1 acquire monotonic
  %won = extractvalue {i32, i1} %pair, 1
  br i1 %won, label %critical, label %latch
critical:
  %old = atomicrmw xchg ptr %lock, i32 0 release
  br label %latch
latch:
  %done = phi i1 [true, %critical], [false, %try]
  br i1 %done, label %end, label %try
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}

; A variable in memory shows that the module has not been optimised.
define i32 @raw(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}
