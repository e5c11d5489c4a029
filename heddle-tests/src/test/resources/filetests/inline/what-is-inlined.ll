; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @kernel(
; CHECK-NOT: small
; CHECK: kept
; CHECK: untouched
; CHECK: replaceable
; CHECK: recursive
; CHECK: flushing
; CHECK-NOT: call
; CHECK: }
; CHECK-NOT: {{@small|@apply}}
define ptx_kernel void @kernel(ptr %p, i32 %x) {
  call void @small(ptr %p, i1 true)
  call void @kept(ptr %p)
  call void @untouched(ptr %p)
  call void @replaceable(ptr %p)
  call void @recursive(ptr %p, i32 %x)
  call void @flushing(ptr %p)
  call void @apply(ptr @small, ptr %p)
  ret void
}

define internal void @small(ptr %p, i1 %quick) {
  br i1 %quick, label %end, label %slow
slow:
  call void @kept(ptr %p)
  br label %end
end:
  store volatile i32 0, ptr %p
  ret void
}

define internal void @apply(ptr %f, ptr %p) {
  call void %f(ptr %p, i1 true)
  ret void
}

define internal void @kept(ptr %p) noinline {
  store volatile i32 1, ptr %p
  ret void
}

define internal void @untouched(ptr %p) noinline optnone {
  store volatile i32 2, ptr %p
  ret void
}

define weak void @replaceable(ptr %p) {
  store volatile i32 3, ptr %p
  ret void
}

define internal void @recursive(ptr %p, i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = add i32 %n, -1
  call void @recursive(ptr %p, i32 %less)
  br label %end
end:
  store volatile i32 %n, ptr %p
  ret void
}

define internal void @flushing(ptr %p) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  store volatile i32 4, ptr %p
  ret void
}
