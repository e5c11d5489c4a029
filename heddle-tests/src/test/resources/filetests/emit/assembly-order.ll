; RUN: -mcpu=sm_70 -O3

; Statements with side effects are neither merged nor dropped, and keep their order.
; CHECK-LABEL: in_order(
; CHECK: %clock;
; CHECK-NEXT: %smid;
; CHECK-NEXT: %clock;
define i32 @in_order() {
  %start = call i32 asm sideeffect "mov.u32 $0, %clock;", "=r"()
  %unused = call i32 asm sideeffect "mov.u32 $0, %smid;", "=r"()
  %end = call i32 asm sideeffect "mov.u32 $0, %clock;", "=r"()
  %r = sub i32 %end, %start
  ret i32 %r
}

; CHECK-LABEL: clobbered(
; CHECK: st.global.b32 {{.*}}, 1;
; CHECK-NEXT: // barrier
; CHECK-NEXT: ld.global.b32
; CHECK-NEXT: st.global.b32 {{.*}}, 2;
define i32 @clobbered(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  call void asm sideeffect "// barrier", "~{memory}"()
  %r = load i32, ptr addrspace(1) %p
  store i32 2, ptr addrspace(1) %p
  ret i32 %r
}

; The output is written before the input is read, though a phi would like them in one register.
; CHECK-LABEL: early_clobber(
; CHECK: mov.b32 [[OUT:%r\d+]], 1; add.s32 [[OUT]], [[OUT]],
; CHECK-NOT: [[OUT]]; // read
define i32 @early_clobber() {
entry:
  br label %loop
loop:
  %x = phi i32 [ 0, %entry ], [ %y, %loop ]
  %y = call i32 asm "mov.b32 $0, 1; add.s32 $0, $0, $1; // read", "=&r,r"(i32 %x)
  %more = icmp ult i32 %y, 1000
  br i1 %more, label %loop, label %done
done:
  ret i32 %y
}

; A variable in memory shows that the module has not been optimised.
define i32 @raw(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}
