; RUN: -O2 --print-after=fold-into-phis
; Folding the last comparison looks through the extension, and so gives the first phi a new user.
; CHECK-LABEL: define i1 @chained
; CHECK-NOT: removed
; CHECK: phi i1
; CHECK-NOT: removed
define i1 @chained(i1 %a, i1 %b, ptr %p) {
entry:
  br i1 %a, label %first, label %last
last:
  %merged = phi i64 [ 1, %entry ], [ %wide, %join ]
  %zero = icmp eq i64 %merged, 0
  ret i1 %zero
first:
  br i1 %b, label %load, label %join
load:
  %loaded = load volatile i64, ptr %p
  %narrow = trunc i64 %loaded to i32
  br label %join
join:
  %either = phi i32 [ 7, %first ], [ %narrow, %load ]
  %wide = zext i32 %either to i64
  store volatile i32 0, ptr %p
  br label %last
}
