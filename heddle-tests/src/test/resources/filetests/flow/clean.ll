; RUN: -O0 --print-after=clean-control-flow

declare void @never()
declare void @stop() noreturn

; CHECK-LABEL: define i32 @known_ways(
; CHECK-NOT: {{br |switch|never}}
; CHECK: ret i32 7
define i32 @known_ways() {
entry:
  br i1 false, label %dead, label %choose
dead:
  call void @never()
  br label %end
choose:
  switch i32 2, label %dead [i32 1, label %dead  i32 2, label %end]
end:
  %r = phi i32 [1, %dead], [7, %choose]
  ret i32 %r
}

; CHECK-LABEL: define void @after_noreturn(
; CHECK: call void @stop()
; CHECK-NEXT: unreachable
; CHECK-NEXT: }
define void @after_noreturn() {
  call void @stop()
  call void @never()
  ret void
}

; Only one of two empty arms can go, since the phi must tell them apart.
; CHECK-LABEL: define i32 @empty_arms(
; CHECK: br i1
; CHECK: br label
; CHECK-NOT: br label
; CHECK: }
define i32 @empty_arms(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %end
b:
  br label %end
end:
  %r = phi i32 [1, %a], [2, %b]
  ret i32 %r
}
