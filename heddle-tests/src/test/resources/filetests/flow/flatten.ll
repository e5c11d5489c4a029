; RUN: -O2 --print-after=optimize

declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32)

; The promise held only in the arm.
; CHECK-LABEL: @diamond(
; CHECK-NOT: {{nsw|br }}
; CHECK: select
define i32 @diamond(i1 %c, i32 %x, i32 %y) {
  br i1 %c, label %a, label %b
a:
  %sum = add nsw i32 %x, %y
  br label %end
b:
  %product = mul nsw i32 %x, %y
  br label %end
end:
  %r = phi i32 [%sum, %a], [%product, %b]
  ret i32 %r
}

; CHECK-LABEL: @load_stays_guarded(
; CHECK: br i1
; CHECK: load
define i32 @load_stays_guarded(i1 %c, ptr %p) {
entry:
  br i1 %c, label %a, label %end
a:
  %x = load i32, ptr %p
  br label %end
end:
  %r = phi i32 [%x, %a], [0, %entry]
  ret i32 %r
}

; CHECK-LABEL: @chained_conditions(
; CHECK: and i1
; CHECK: br i1
; CHECK-NOT: br i1
; CHECK: }
define void @chained_conditions(i32 %x, i32 %y, ptr %p) {
  %first = icmp sgt i32 %x, 0
  br i1 %first, label %and, label %end
and:
  %second = icmp sgt i32 %y, 0
  br i1 %second, label %then, label %end
then:
  store i32 1, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @common_load_and_store(
; CHECK: load
; CHECK-NOT: {{load|br }}
; CHECK: select
; CHECK-NEXT: store
; CHECK-NEXT: ret
define void @common_load_and_store(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %a, label %b
a:
  %x = load float, ptr %p
  %negated = fneg float %x
  store float %negated, ptr %q
  br label %end
b:
  %y = load float, ptr %p
  store float %y, ptr %q
  br label %end
end:
  ret void
}

; CHECK-LABEL: @convergent_arms_stay_apart(
; CHECK: br i1
; CHECK-COUNT-2: shfl
define i32 @convergent_arms_stay_apart(i1 %c, i32 %mask, i32 %x) {
  br i1 %c, label %a, label %b
a:
  %first = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %mask, i32 %x, i32 0, i32 31)
  br label %end
b:
  %second = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %mask, i32 %x, i32 0, i32 31)
  br label %end
end:
  %r = phi i32 [%first, %a], [%second, %b]
  ret i32 %r
}

; CHECK-LABEL: @switch_of_even_steps(
; CHECK-NOT: switch
; CHECK: mul i32 {{.*}}, 10
; CHECK: select
; CHECK-NEXT: ret
define i32 @switch_of_even_steps(i32 %x) {
entry:
  switch i32 %x, label %end [i32 1, label %a  i32 2, label %b  i32 3, label %c]
a:
  br label %end
b:
  br label %end
c:
  br label %end
end:
  %r = phi i32 [5, %a], [15, %b], [25, %c], [-1, %entry]
  ret i32 %r
}

; A variable in memory shows that the module has not been optimised.
define i32 @raw(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}

; CHECK-LABEL: @four_bounds(
; CHECK-COUNT-1: br i1
; CHECK-NOT: br i1
define void @four_bounds(ptr %p, i32 %x, i32 %y, i32 %width, i32 %height) {
  %a = icmp sge i32 %y, 0
  br i1 %a, label %second, label %done
second:
  %b = icmp sge i32 %x, 0
  br i1 %b, label %third, label %done
third:
  %c = icmp slt i32 %y, %height
  br i1 %c, label %fourth, label %done
fourth:
  %d = icmp slt i32 %x, %width
  br i1 %d, label %inside, label %done
inside:
  store i32 0, ptr %p
  br label %done
done:
  ret void
}

; Unrolling gives the join 40 edges, and each copy's two tests still become one.
; CHECK-LABEL: @two_exits(
; CHECK: load
; CHECK: br i1
; CHECK-NOT: br i1
; CHECK: load
; CHECK: br i1
; CHECK-NOT: br i1
; CHECK: load
define i32 @two_exits(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %p, i32 %i
  %byte = load i8, ptr %at
  %zero = icmp eq i8 %byte, 0
  br i1 %zero, label %done, label %bound
bound:
  %last = icmp eq i32 %i, %n
  br i1 %last, label %done, label %latch
latch:
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 20
  br i1 %more, label %loop, label %done
done:
  %length = phi i32 [ %i, %loop ], [ %n, %bound ], [ 20, %latch ]
  ret i32 %length
}
