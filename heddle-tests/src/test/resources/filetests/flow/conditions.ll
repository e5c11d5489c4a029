; RUN: -O2 --print-after=optimize

declare void @use(i64)
declare void @fail()

; CHECK-LABEL: @implied(
; CHECK: icmp
; CHECK-NOT: {{icmp|fail}}
; CHECK: zext nneg
; CHECK-NOT: {{icmp|fail}}
; CHECK: }
define void @implied(i32 %x) {
  %large = icmp sgt i32 %x, 2
  br i1 %large, label %check, label %end
check:
  %wide = sext i32 %x to i64
  call void @use(i64 %wide)
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %bad, label %end
bad:
  call void @fail()
  br label %end
end:
  ret void
}

; A large unsigned number may be negative.
; CHECK-LABEL: @other_sign(
; CHECK: call void @fail()
define void @other_sign(i32 %x) {
  %large = icmp ugt i32 %x, 2
  br i1 %large, label %check, label %end
check:
  call void @use(i64 0)
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %bad, label %end
bad:
  call void @fail()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @select_under_its_condition(
; CHECK-NOT: select
; CHECK: call void @use(i64 %p1)
define void @select_under_its_condition(i1 %c, i64 %x) {
  %option = select i1 %c, i64 %x, i64 0
  br i1 %c, label %some, label %end
some:
  call void @use(i64 %option)
  br label %end
end:
  ret void
}

; A variable in memory shows that the module has not been optimised.
define i32 @raw(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}

; CHECK-LABEL: half_of_a_range(
; CHECK-NOT: sdiv
; CHECK: lshr
define void @half_of_a_range(ptr %p, i32 %low, i32 %high) {
  %any = icmp slt i32 %low, %high
  br i1 %any, label %some, label %done
some:
  %length = sub nsw i32 %high, %low
  %half = sdiv i32 %length, 2
  store i32 %half, ptr %p
  br label %done
done:
  ret void
}
