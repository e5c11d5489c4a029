; RUN: -O3 -mcpu=sm_80
; Other threads take part in the second vote than in the first.
; CHECK-COUNT-2: activemask.b32
define void @votes(i1 %c, ptr %p) {
  %all = call i32 asm "activemask.b32 $0;", "=r"() convergent nounwind memory(none)
  store i32 %all, ptr %p
  br i1 %c, label %some, label %done
some:
  %few = call i32 asm "activemask.b32 $0;", "=r"() convergent nounwind memory(none)
  store volatile i32 %few, ptr %p
  br label %done
done:
  ret void
}
