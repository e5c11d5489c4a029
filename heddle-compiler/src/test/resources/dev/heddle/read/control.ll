@table = addrspace(1) global [4 x i32] zeroinitializer

; CHECK: br label %b2
; CHECK: ret i32 [[DOUBLED:%v\d+]]
; CHECK: [[DOUBLED]] = shl
define i32 @defined_later(i32 %x) {
  br label %"first block"
last:
  ret i32 %doubled
"first block":
  %doubled = shl i32 %x, 1
  br label %last
}

; CHECK: b1:
; CHECK-NEXT: [[ADDRESS:%v\d+]] = getelementptr i8, ptr addrspace(1) @table, i64 8
; CHECK: phi {{.*}} [ [[ADDRESS]], %b1 ]
define ptr addrspace(1) @repeated_edges(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %merge
                                i32 2, label %merge ]
other:
  br label %merge
merge:
  %p = phi ptr addrspace(1) [ null, %entry ], [ null, %entry ], [ getelementptr (i8, ptr addrspace(1) @table, i64 8), %other ]
  ret ptr addrspace(1) %p
}

define void @nested_loops(i1 %again, i1 %more) {
entry:
  br label %outer
outer:
  br i1 %more, label %inner, label %done
inner:
  br label %latch
latch:
  br i1 %again, label %outer, label %inner, !llvm.loop !0
done:
  unreachable
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
