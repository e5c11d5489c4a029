; RUN: -O2 --print-after=optimize

declare void @a()
declare void @b()
declare void @c()
declare void @together() convergent

; CHECK-LABEL: @sorted_by_way(
; CHECK-NOT: phi
; CHECK: call void @a()
; CHECK-NEXT: call void @c()
define void @sorted_by_way(i1 %x) {
  br i1 %x, label %some, label %none
some:
  call void @a()
  br label %join
none:
  call void @b()
  br label %join
join:
  %tag = phi i32 [1, %some], [0, %none]
  %has = icmp ne i32 %tag, 0
  br i1 %has, label %use, label %end
use:
  call void @c()
  br label %end
end:
  ret void
}

; Threads of both ways may reach the convergent call, so they must still meet in the join.
; CHECK-LABEL: @no_jump_threading(
; CHECK: [[WAY:%v[0-9]+]] = phi i1
; CHECK-NEXT: br i1 [[WAY]]
define void @no_jump_threading(i1 %x, i1 %y) {
  br i1 %x, label %known, label %unknown
known:
  call void @a()
  br label %join
unknown:
  call void @b()
  br label %join
join:
  %go = phi i1 [true, %known], [%y, %unknown]
  br i1 %go, label %use, label %end
use:
  call void @together()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @nested_joins(
; CHECK: phi
; CHECK-NOT: phi
; CHECK: }
define i32 @nested_joins(i1 %x, i1 %y) {
entry:
  br i1 %x, label %outer, label %end
outer:
  call void @a()
  br i1 %y, label %inner, label %join
inner:
  call void @b()
  br label %join
join:
  %inside = phi i32 [1, %outer], [2, %inner]
  br label %end
end:
  %r = phi i32 [0, %entry], [%inside, %join]
  ret i32 %r
}

; CHECK-LABEL: @cast_into_phi(
; CHECK-NOT: {{fpext|fptrunc}}
; CHECK: phi float
define float @cast_into_phi(i1 %c, ptr %p) {
entry:
  br i1 %c, label %read, label %end
read:
  %x = load float, ptr %p
  %wide = fpext float %x to double
  br label %end
end:
  %merged = phi double [%wide, %read], [0.0, %entry]
  %r = fptrunc double %merged to float
  ret float %r
}

; A variable in memory shows that the module has not been optimised.
define i32 @raw(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}
