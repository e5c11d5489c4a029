; Any condition may differ within a warp, so no code is copied for each of its outcomes.
; RUN: -mcpu=sm_60 -O3

; CHECK-LABEL: not_threaded(
; CHECK-NOT: {{@\S+ bra.uni}}
; CHECK: call.uni between,
; CHECK-NOT: {{@\S+ bra.uni|between}}
define void @not_threaded(i1 %c) {
  br i1 %c, label %first, label %middle
first:
  call void @before()
  br label %middle
middle:
  call void @between()
  br i1 %c, label %second, label %done
second:
  call void @after()
  br label %done
done:
  ret void
}

; CHECK-LABEL: not_unswitched(
; CHECK: call.uni between,
; CHECK-NOT: between
define void @not_unswitched(i1 %c, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %sometimes, label %latch
sometimes:
  call void @before()
  br label %latch
latch:
  call void @between()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

declare void @before()
declare void @between()
declare void @after()

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}

; A variable in memory shows that the module has not been optimised.
define i32 @raw(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}
