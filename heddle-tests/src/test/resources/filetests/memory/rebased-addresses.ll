; RUN: -O2

; CHECK-LABEL: rows(
; CHECK: ld.global.{{.32}} {{%\w+}}, {{\[}}[[FIRST:%\w+]]]
; CHECK-NEXT: mul.wide.s32 [[STRIDE:%\w+]], {{%\w+}}, 4;
; CHECK-NEXT: add.s64 {{%\w+}}, [[FIRST]], [[STRIDE]];
define void @rows(ptr addrspace(1) %p, i32 %n, i32 %column) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %k, %n
  %i = add nsw i32 %row, %column
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %next = load i32, ptr addrspace(1) %a
  %k1 = add nsw i32 %k, 1
  %row1 = mul nsw i32 %k1, %n
  %j = add nsw i32 %row1, %column
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 1, ptr addrspace(1) %b
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; An index that may wrap is widened by itself.
; CHECK-LABEL: wrapping(
; CHECK: ld.global
; CHECK-NEXT: add.s32
; CHECK-NEXT: mul.wide.s32
define void @wrapping(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %next = load i32, ptr addrspace(1) %a
  %j = add i32 %i, %n
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 1, ptr addrspace(1) %b
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: stepped(
; CHECK: st.global.{{.32}} {{\[}}[[POINTER:%\w+]]], 1;
; CHECK-NOT: {{mul|mad}}
; CHECK: add.s64 [[POINTER]], [[POINTER]], %
define void @stepped(ptr addrspace(1) %p, i32 %n, i32 %column, i32 %rows) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %k, %n
  %i = add nsw i32 %row, %column
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %rows
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: wrapping_counter(
; CHECK: nounroll
; CHECK: mad.lo.s32
; CHECK-NEXT: mul.wide.s32
define void @wrapping_counter(ptr addrspace(1) %p, i32 %n, i32 %column, i32 %rows) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %k, %n
  %i = add nsw i32 %row, %column
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %rows
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; The first row may be skipped, so its start is multiplied out in 64 bits, where it cannot wrap.
; CHECK-LABEL: guarded_rows(
; CHECK-NOT: mul.lo.s32
; CHECK: st.global.{{.32}} {{\[}}[[FIRST:%\w+]]], 0;
; CHECK-NOT: mul.lo.s32
; CHECK: mul.wide.s32 [[THIRD:%\w+]], {{%\w+}}, 12;
; CHECK-NEXT: add.s64 {{%\w+}}, [[FIRST]], [[THIRD]];
define void @guarded_rows(ptr addrspace(1) %p, i32 %n, i32 %row, i32 %rows) {
  br label %test0
test0:
  %r0 = add nsw i32 %row, 0
  %inside0 = icmp slt i32 %r0, %rows
  br i1 %inside0, label %store0, label %test1
store0:
  %start0 = mul nsw i32 %r0, %n
  %a0 = getelementptr i32, ptr addrspace(1) %p, i32 %start0
  store i32 0, ptr addrspace(1) %a0
  br label %test1
test1:
  %r1 = add nsw i32 %row, 1
  %inside1 = icmp slt i32 %r1, %rows
  br i1 %inside1, label %store1, label %test2
store1:
  %start1 = mul nsw i32 %r1, %n
  %a1 = getelementptr i32, ptr addrspace(1) %p, i32 %start1
  store i32 1, ptr addrspace(1) %a1
  br label %test2
test2:
  %r2 = add nsw i32 %row, 2
  %inside2 = icmp slt i32 %r2, %rows
  br i1 %inside2, label %store2, label %test3
store2:
  %start2 = mul nsw i32 %r2, %n
  %a2 = getelementptr i32, ptr addrspace(1) %p, i32 %start2
  store i32 2, ptr addrspace(1) %a2
  br label %test3
test3:
  %r3 = add nsw i32 %row, 3
  %inside3 = icmp slt i32 %r3, %rows
  br i1 %inside3, label %store3, label %test4
store3:
  %start3 = mul nsw i32 %r3, %n
  %a3 = getelementptr i32, ptr addrspace(1) %p, i32 %start3
  store i32 3, ptr addrspace(1) %a3
  br label %test4
test4:
  ret void
}

; The sum without a promise does not cost the one that an access has proven.
; CHECK-LABEL: promise_kept(
; CHECK: st.global.{{.32}} {{\[}}[[BASE:%\w+]]], 1;
; CHECK: st.global.{{.32}} {{\[}}[[BASE]]+20], 2;
; CHECK: st.global
define void @promise_kept(ptr addrspace(1) %p, i32 %i) {
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  %j = add nsw i32 %i, 5
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 2, ptr addrspace(1) %b
  %same = add i32 %i, 5
  store i32 %same, ptr addrspace(1) null
  ret void
}

; Many pointers would each be stepped and copied. One multiply-add from the counter gives each.
; CHECK-LABEL: crowded(
; CHECK: nounroll
; CHECK: mul.wide.{{.32}} {{%\w+}}, {{%\w+}}, 36;
; CHECK-NOT: add.s64 {{%\w+}}, {{%\w+}}, 36;
define void @crowded(ptr addrspace(1) %p0, ptr addrspace(1) %p1, ptr addrspace(1) %p2,
                     ptr addrspace(1) %p3, i32 %column, i32 %rows) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %k, 9
  %i = add nsw i32 %row, %column
  %a0 = getelementptr i32, ptr addrspace(1) %p0, i32 %i
  store i32 0, ptr addrspace(1) %a0
  %a1 = getelementptr i32, ptr addrspace(1) %p1, i32 %i
  store i32 1, ptr addrspace(1) %a1
  %a2 = getelementptr i32, ptr addrspace(1) %p2, i32 %i
  store i32 2, ptr addrspace(1) %a2
  %a3 = getelementptr i32, ptr addrspace(1) %p3, i32 %i
  store i32 3, ptr addrspace(1) %a3
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %rows
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; An index that is hoisted out of its guard still cannot wrap where it is used.
; CHECK-LABEL: hoisted(
; CHECK: st.global.{{.32}} {{\[}}[[BASE:%\w+]]{{.*}}], 1;
; CHECK-NEXT: st.global.{{.32}} {{\[}}[[BASE]]+{{\d+}}], 2;
define void @hoisted(ptr addrspace(1) %p, i32 %column, i32 %rows) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %latch ]
  %wanted = icmp ne i32 %k, %column
  br i1 %wanted, label %arm, label %latch
arm:
  %i = add nsw i32 %k, %column
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  %beside = add nsw i32 %column, 5
  %j = add nsw i32 %k, %beside
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 2, ptr addrspace(1) %b
  br label %latch
latch:
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %rows
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}

; The counter may wrap, so no pointer steps.
; CHECK-LABEL: row_start(
; CHECK: add.s64 [[START:%\w+]]
; CHECK: mul.wide.s32 [[COLUMN:%\w+]], {{%\w+}}, 4;
; CHECK-NEXT: add.s64 {{%\w+}}, [[START]], [[COLUMN]];
define void @row_start(ptr addrspace(1) %p, i64 %row, i32 %step, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %column = sext i32 %i to i64
  %index = add i64 %row, %column
  %at = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %index
  store i32 0, ptr addrspace(1) %at
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: wide_stride(
; CHECK: st.global.b32 {{\[}}[[FIRST:%\w+]]], 0;
; CHECK: add.s64 [[SECOND:%\w+]], [[FIRST]], [[STRIDE:%\w+]];
; CHECK: add.s64 [[THIRD:%\w+]], [[SECOND]], [[STRIDE]];
; CHECK: st.global.b32 {{\[}}[[THIRD]]], 2;
define void @wide_stride(ptr addrspace(1) %p, i64 %i, i64 %n) {
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %i
  store i32 0, ptr addrspace(1) %a
  %j = add i64 %i, %n
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %j
  store i32 1, ptr addrspace(1) %b
  %k = add i64 %j, %n
  %c = getelementptr i32, ptr addrspace(1) %p, i64 %k
  store i32 2, ptr addrspace(1) %c
  ret void
}

; Convergent assembly does not keep ptxas from unrolling, and the last access needs no copy.
; CHECK-LABEL: after_the_last_step(
; CHECK: st.global.b32 {{\[}}[[POINTER:%\w+]]]
; CHECK: add.s64 [[POINTER]], [[POINTER]], 8;
; CHECK: bra
; CHECK: st.global.b32 {{\[}}[[POINTER]]+-4], 1;
define void @after_the_last_step(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr addrspace(1) %p, i32 %i
  %v = call i32 asm "brev.b32 $0, $1;", "=r,r"(i32 %i) convergent memory(none)
  store i32 %v, ptr addrspace(1) %at
  %next = add nsw i32 %i, 2
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %odd = add nsw i32 %i, 1
  %last = getelementptr inbounds i32, ptr addrspace(1) %p, i32 %odd
  store i32 1, ptr addrspace(1) %last
  ret void
}

; CHECK-LABEL: backwards(
; CHECK: mul.wide.s32 {{%\w+}}, {{%\w+}}, -12;
define i64 @backwards(i32 %x) {
  %half = lshr i32 %x, 1
  %wide = zext i32 %half to i64
  %r = mul i64 %wide, -12
  ret i64 %r
}

; The second row is not worth a product in each iteration.
; CHECK-LABEL: two_rows(
; CHECK-NOT: mul.lo.s64
; CHECK: bra
define void @two_rows(ptr addrspace(1) %p, i64 %column, i64 %n) {
entry:
  %start = getelementptr i32, ptr addrspace(1) %p, i64 %column
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %row = mul i64 %i, %n
  %a = getelementptr i32, ptr addrspace(1) %start, i64 %row
  store i32 0, ptr addrspace(1) %a
  %odd = add i64 %i, 1
  %second = mul i64 %odd, %n
  %b = getelementptr i32, ptr addrspace(1) %start, i64 %second
  store i32 1, ptr addrspace(1) %b
  %next = add i64 %i, 2
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !100
done:
  ret void
}

!100 = distinct !{!100, !101}
!101 = !{!"llvm.loop.unroll.disable"}

; The first iteration's access shows that its index fits 32 bits.
; CHECK-LABEL: narrow_start(
; CHECK-NOT: {{mul.lo.s64|mad.lo.s64}}
; CHECK: ret;
define void @narrow_start(ptr addrspace(1) %p, i32 %row, i32 %n, i32 %batch) {
entry:
  br label %loop
loop:
  %k = phi i32 [ %row, %entry ], [ %next, %loop ]
  %cell = add nsw i32 %k, %n
  %index = mul nsw i32 %cell, %batch
  %at = getelementptr inbounds i8, ptr addrspace(1) %p, i32 %index
  store i8 0, ptr addrspace(1) %at
  %next = add nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
