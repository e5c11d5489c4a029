; RUN: --passes=rebase-addresses --print-after=rebase-addresses

; Only the first access says that the sum is not negative, and it may not run.
; CHECK: store i8 1
; CHECK: [[INDEX:%v\d+]] = sext i32
; CHECK-NEXT: [[ADDRESS:%v\d+]] = getelementptr i8, ptr addrspace(1) %p0, i64 [[INDEX]]
; CHECK-NEXT: store i8 2, ptr addrspace(1) [[ADDRESS]]
define ptx_kernel void @k(ptr addrspace(1) %p, i32 %a, i32 %n, i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %sum = add nuw i32 %a, %i
  br i1 %c, label %first, label %between
first:
  %z = zext nneg i32 %sum to i64
  %x = getelementptr i8, ptr addrspace(1) %p, i64 %z
  store i8 1, ptr addrspace(1) %x
  br label %between
between:
  br i1 %d, label %second, label %latch
second:
  %s = sext i32 %sum to i64
  %y = getelementptr i8, ptr addrspace(1) %p, i64 %s
  store i8 2, ptr addrspace(1) %y
  br label %latch
latch:
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
