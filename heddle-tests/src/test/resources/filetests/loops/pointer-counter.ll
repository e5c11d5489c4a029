; Unrolling must not make a pointer escape.
; RUN: -O2

; CHECK-COUNT-9: ld.global.nc
; CHECK-NOT: ld.global
define ptx_kernel void @sum(ptr noalias %begin, i64 %n, ptr %out) {
entry:
  %end = getelementptr i32, ptr %begin, i64 %n
  br label %loop
loop:
  %p = phi ptr [ %begin, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %v = load i32, ptr %p
  %total = add i32 %sum, %v
  %next = getelementptr i32, ptr %p, i64 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  store i32 %total, ptr %out
  ret void
}
