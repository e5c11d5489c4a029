; Arms that only choose a value become selects, and the one that goes elsewhere a single branch.
; RUN: -O2 --print-after=optimize
; RUN: -O2 --print-after=optimize --optimized-input=true

declare void @skipped()
declare void @use(i32)

; CHECK-LABEL: @case_leaves(
; CHECK-NOT: switch
; CHECK: icmp eq i8 {{.*}}, 78
; CHECK-NEXT: br i1
; CHECK-NOT: br i1
; CHECK: }
define void @case_leaves(i8 %letter) {
entry:
  switch i8 %letter, label %other [ i8 65, label %join  i8 67, label %c  i8 78, label %skip ]
c:
  br label %join
other:
  br label %join
join:
  %code = phi i32 [ 0, %entry ], [ 1, %c ], [ 3, %other ]
  call void @use(i32 %code)
  ret void
skip:
  call void @skipped()
  ret void
}

; CHECK-LABEL: @default_leaves(
; CHECK-NOT: switch
; CHECK: or i1
; CHECK-NEXT: br i1
; CHECK-NOT: br i1
; CHECK: }
define void @default_leaves(i8 %letter) {
entry:
  switch i8 %letter, label %skip [ i8 65, label %a  i8 67, label %c ]
a:
  br label %join
c:
  br label %join
join:
  %code = phi i32 [ 0, %a ], [ 5, %c ]
  call void @use(i32 %code)
  ret void
skip:
  call void @skipped()
  ret void
}
