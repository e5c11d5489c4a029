; RUN: -O2
; The tail call shows that an optimiser has seen this, and yet the array must leave memory.
; CHECK-LABEL: sum(
; CHECK-NOT: .local
; CHECK: next,
; CHECK-NOT: .local
declare i32 @next(i32)

define i32 @sum(i32 %seed) {
entry:
  %items = alloca [20 x i32]
  br label %fill
fill:
  %i = phi i32 [0, %entry], [%i.next, %fill]
  %x = phi i32 [%seed, %entry], [%g, %fill]
  %a = tail call i32 @next(i32 %x)
  %b = mul i32 %a, %x
  %c = lshr i32 %b, 7
  %d = xor i32 %c, %a
  %e = mul i32 %d, %b
  %f = lshr i32 %e, 3
  %g = xor i32 %f, %d
  %slot = getelementptr inbounds i32, ptr %items, i32 %i
  store i32 %g, ptr %slot
  %i.next = add nuw nsw i32 %i, 1
  %more = icmp ult i32 %i.next, 20
  br i1 %more, label %fill, label %done
done:
  %third = getelementptr inbounds i32, ptr %items, i32 2
  %r = load i32, ptr %third
  ret i32 %r
}
