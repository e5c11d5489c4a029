; RUN: -O2 --print-after=optimize

define internal i32 @computes(i32 %x) noinline {
  %r = mul i32 %x, %x
  ret i32 %r
}

define internal i32 @may_not_end(i32 %x) noinline {
  br label %again
again:
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %again, label %end
end:
  ret i32 %x
}

; CHECK-LABEL: @unused_results(
; CHECK-NOT: @computes
; CHECK: call i32 @may_not_end
define void @unused_results(i32 %x) {
  %a = call i32 @computes(i32 %x)
  %b = call i32 @may_not_end(i32 %x)
  ret void
}

; The front end did not say that this is convergent.
; CHECK-LABEL: define internal i32 @votes(
; CHECK-SAME: convergent
define internal i32 @votes() noinline {
  %r = call i32 @llvm.nvvm.activemask()
  ret i32 %r
}

define i32 @calls_it() {
  %r = call i32 @votes()
  ret i32 %r
}
