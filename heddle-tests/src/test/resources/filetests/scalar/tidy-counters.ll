; RUN: -O2

; Two equal counters become one, whose stepped value the branch back tests.
; CHECK: {{\$L__BB\w+}}:
; CHECK: st.volatile
; CHECK-NEXT: add.s32 [[NEXT:%r\d+]],
; CHECK-NEXT: setp.ne.{{.32}} [[MORE:%p\d+]], [[NEXT]],
; CHECK-NEXT: @[[MORE]] bra
define void @count(ptr %p, i32 %last) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%i.next, %loop]
  %j = phi i32 [0, %entry], [%j.next, %loop]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %j.next = add i32 %j, 1
  %done = icmp eq i32 %j, %last
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
