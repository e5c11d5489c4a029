; Without !noundef, a null pointer only makes the one load poison.
; RUN: -O2

; CHECK-LABEL: only_poison(
; CHECK: setp.eq.{{.}}64
define i1 @only_poison(ptr %p, ptr %q, i1 %c) {
entry:
  %variable = alloca ptr
  store ptr %p, ptr %variable
  br i1 %c, label %other, label %test
other:
  call void @work()
  store ptr %q, ptr %variable
  br label %test
test:
  %unused = load ptr, ptr %variable, !nonnull !{}
  %pointer = load ptr, ptr %variable
  %null = icmp eq ptr %pointer, null
  ret i1 %null
}

; CHECK-LABEL: never_null(
; CHECK-NOT: setp.eq.{{.}}64
; CHECK: ret
define i1 @never_null(ptr %p, ptr %q, i1 %c) {
entry:
  %variable = alloca ptr
  store ptr %p, ptr %variable
  br i1 %c, label %other, label %test
other:
  call void @work()
  store ptr %q, ptr %variable
  br label %test
test:
  %unused = load ptr, ptr %variable, !nonnull !{}, !noundef !{}
  %pointer = load ptr, ptr %variable
  %null = icmp eq ptr %pointer, null
  ret i1 %null
}

declare void @work()
