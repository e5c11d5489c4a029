; A store through a choice of slots leaves every bit of the other slot as it was.
; RUN: -O2

; CHECK-LABEL: mark_one(
; CHECK: selp.b{{.*}}{{182|-74}}
; CHECK-NOT: .local
define i8 @mark_one(i1 %left) {
  %a = alloca i8
  %b = alloca i8
  store i8 182, ptr %b
  %either = select i1 %left, ptr %a, ptr %b
  store i1 true, ptr %either
  %kept = load i8, ptr %b
  ret i8 %kept
}
