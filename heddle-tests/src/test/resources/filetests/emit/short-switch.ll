; RUN: -mcpu=sm_80 -O0

; The case that follows is tested last and fallen into. Two jumps on equality would become an
; indirect branch in ptxas.
; CHECK: setp.eq.s32 [[SECOND:%p\d+]], %r{{\d+}}, 101;
; CHECK-NEXT: @[[SECOND]] bra
; CHECK-NEXT: setp.eq.s32 [[FIRST:%p\d+]], %r{{\d+}}, 100;
; CHECK-NEXT: @![[FIRST]] bra
; CHECK-NEXT: st.volatile.b32
define void @choose(i32 %key, ptr %out) {
  switch i32 %key, label %done [
    i32 100, label %a
    i32 101, label %b
  ]
a:
  store volatile i32 1, ptr %out
  br label %done
b:
  store volatile i64 2, ptr %out
  br label %done
done:
  ret void
}
