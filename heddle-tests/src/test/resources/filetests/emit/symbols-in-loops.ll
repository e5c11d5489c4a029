; A shared address is taken once. A global one stays in the loop, where it holds no register long.
; RUN: -mcpu=sm_80 -O0

@tile = addrspace(3) global [64 x i32] undef
@table = addrspace(1) global [64 x i32] zeroinitializer

; CHECK: mov.u64 %rd{{\d+}}, tile;
; CHECK: $L__BB0_1:
; CHECK: mov.u64 %rd{{\d+}}, table;
; CHECK-NOT: tile
define void @fill() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(1) @table, i64 %i
  %to = getelementptr i32, ptr addrspace(3) @tile, i64 %i
  %value = load i32, ptr addrspace(1) %from
  store i32 %value, ptr addrspace(3) %to
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 64
  br i1 %more, label %loop, label %done
done:
  ret void
}
