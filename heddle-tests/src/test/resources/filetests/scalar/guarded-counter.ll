; A counter that only counts runs towards zero, if a guard shows that it will meet its bound.
; RUN: --passes=tidy-counters

; CHECK-LABEL: below_at_first(
; CHECK: st.volatile
; CHECK: setp.ne.s32 {{%p[0-9]+}}, {{%r[0-9]+}}, 0;
define void @below_at_first(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: may_start_above(
; CHECK: st.volatile
; CHECK: setp.lt.s32
define void @may_start_above(ptr %p, i32 %n) {
entry:
  %any = icmp ne i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The bound stays, since one further on might be passed by a wrap.
; CHECK-LABEL: tested_before_the_step(
; CHECK: add.s32 [[COUNTER:%r[0-9]+]], {{%r[0-9]+}}, -64;
; CHECK: add.s32 [[COUNTER]], [[COUNTER]], 64;
; CHECK: st.volatile{{.*}}, [[COUNTER]];
; CHECK: setp.lt.u32 {{%p[0-9]+}}, [[COUNTER]], 448;
define void @tested_before_the_step(ptr %p, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nuw i32 %i, 64
  %more = icmp ult i32 %i, 448
  br i1 %more, label %loop, label %done
done:
  ret void
}
