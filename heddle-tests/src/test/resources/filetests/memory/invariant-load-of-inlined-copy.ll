; A by-value parameter is invariant during one call, so its load stays behind each call's copy.
; RUN: -O2

; CHECK-LABEL: sum_column(
; CHECK-NOT: ld.local
; CHECK: st.local
; CHECK: ld.local
define internal i32 @pick(ptr byval([64 x i32]) align 4 %row, i64 %k) alwaysinline {
  %element = getelementptr inbounds i32, ptr %row, i64 %k
  %word = load i32, ptr %element, !invariant.load !{}
  ret i32 %word
}

define i32 @sum_column(ptr %rows, i64 %k, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %row = getelementptr inbounds [64 x i32], ptr %rows, i64 %i
  %word = call i32 @pick(ptr byval([64 x i32]) align 4 %row, i64 %k)
  %sum = add i32 %total, %word
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum
}
