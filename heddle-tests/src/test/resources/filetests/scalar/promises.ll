; A promise holds only where the program made it.
; RUN: -O2 --print-after=optimize

define internal i1 @is_both(i32 %x) {
  %fixed = freeze i32 %x
  %five = icmp eq i32 %fixed, 5
  %six = icmp eq i32 %fixed, 6
  %both = and i1 %five, %six
  ret i1 %both
}

; CHECK-LABEL: @frozen_argument(
; CHECK: ret i1 false
define i1 @frozen_argument() {
  %r = call i1 @is_both(i32 undef)
  ret i1 %r
}

; The first load is poison for null, which does no harm while nothing uses it.
; CHECK-LABEL: @forwarded_nonnull(
; CHECK: icmp eq ptr
define i1 @forwarded_nonnull(ptr %p, i1 %c) {
  %promised = load ptr, ptr %p, !nonnull !{}
  br i1 %c, label %use, label %test
use:
  store i32 1, ptr %promised
  ret i1 false
test:
  %plain = load ptr, ptr %p
  %null = icmp eq ptr %plain, null
  ret i1 %null
}

; CHECK-LABEL: @nonnull_after_check(
; CHECK: icmp eq ptr
define ptr @nonnull_after_check(ptr %p, ptr %q, i32 %n) {
entry:
  %slot = alloca ptr
  store ptr %p, ptr %slot
  br label %loop
loop:
  %before = load ptr, ptr %slot
  %null = icmp eq ptr %before, null
  call void @stop_if(i1 %null)
  %after = load ptr, ptr %slot, !nonnull !{}, !noundef !{}
  %next = load ptr, ptr %after
  store ptr %next, ptr %slot
  %more = icmp ne ptr %next, %q
  br i1 %more, label %loop, label %done
done:
  ret ptr %next
}

; CHECK-LABEL: @load_after_check(
; CHECK: call void @stop_if
; CHECK: load i32
define void @load_after_check(ptr %p, ptr %out, i1 %bad) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @stop_if(i1 %bad)
  %step = load i32, ptr %p, !invariant.load !{}
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @stop_if(i1)
