; RUN: -mcpu=sm_80 -O0

; A tied input that lives on is copied first.
; CHECK-LABEL: ) tied(
; CHECK: ld.param.b32 [[IN:%r\d+]],
; CHECK-NEXT: mov.b32 [[OUT:%r\d+]], [[IN]];
; CHECK-NEXT: add.s32 [[OUT]], [[OUT]], [[IN]];
define i32 @tied(i32 %x) {
  %r = call i32 asm "add.s32 $0, $1, $2;", "=r,0,r"(i32 %x, i32 %x)
  ret i32 %r
}

; An output never shares a register with an input, even round a loop.
; CHECK-LABEL: ) early(
; CHECK: mov.b32 [[OUT:%r\d+]], 1; add.s32 [[OUT]], [[OUT]], [[IN:%r\d+]];
; CHECK: mov.b32 [[IN]], [[OUT]];
define i32 @early(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = call i32 asm "mov.b32 $0, 1; add.s32 $0, $0, $1;", "=&r,r"(i32 %i)
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; CHECK-LABEL: .func operands(
; CHECK: cvt.u32.u16 [[WIDE:%r\d+]],
; CHECK: // $5 -5 5 [%rd{{\d+}}] [[WIDE]] %p{{\d+}} first
; CHECK: $L__skip[[ID:\d+]]: // [[ID]]
; CHECK-NOT: $L__skip[[ID]]:
define void @operands(ptr %p, i16 %narrow) {
  call void asm sideeffect "// $$$0 ${0:n} ${0:c} $1 $2 $3 $(first$|second$)", "n,*m,r,b,~{memory}"(i32 5, ptr elementtype(i32) %p, i16 %narrow, i1 true)
  call void asm sideeffect "${:private}skip${:uid}: ${:comment} ${:uid}", ""()
  call void asm sideeffect "${:private}skip${:uid}:", ""()
  ret void
}

@pair = addrspace(1) global [2 x i32] zeroinitializer

; CHECK-LABEL: .func symbol(
; CHECK: st.global.u32 [pair+4], 1;
define void @symbol() {
  call void asm sideeffect "st.global.u32 [$0], 1;", "i"(ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @pair, i64 4))
  ret void
}
