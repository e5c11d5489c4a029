; An atomic instruction on local memory is undefined, so even -O0 must see through the phi.
; RUN: -mcpu=sm_70 -O0
; CHECK-NOT: {{atom\.|fence\.}}
; CHECK: ret;
define i32 @either_slot(i1 %c, i32 %v) {
entry:
  %a = alloca i32
  %b = alloca [2 x i32]
  br i1 %c, label %other, label %join
other:
  %second = getelementptr i32, ptr %b, i64 1
  br label %join
join:
  %p = phi ptr [ %a, %entry ], [ %second, %other ]
  %old = atomicrmw add ptr %p, i32 %v seq_cst
  ret i32 %old
}
