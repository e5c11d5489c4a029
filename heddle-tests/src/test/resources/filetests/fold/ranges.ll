; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @clamp(
; CHECK: smin.i32(i32 %p0, i32 255)
; CHECK-NEXT: smax.i32({{.*}}, i32 1)
; CHECK-NEXT: lshr
define i32 @clamp(i32 %x) {
  %high = icmp sgt i32 %x, 255
  %capped = select i1 %high, i32 255, i32 %x
  %low = icmp slt i32 %x, 1
  %clamped = select i1 %low, i32 1, i32 %capped
  %half = sdiv i32 %clamped, 2
  ret i32 %half
}

; CHECK-LABEL: @limits_in_the_wrong_order(
; CHECK: select
define i32 @limits_in_the_wrong_order(i32 %x) {
  %capped = call i32 @llvm.smin.i32(i32 %x, i32 3)
  %low = icmp slt i32 %x, 9
  %r = select i1 %low, i32 9, i32 %capped
  ret i32 %r
}

; CHECK-LABEL: @addend(
; CHECK: icmp slt i32 %p0, 7
define i1 @addend(i32 %x) {
  %sum = add nsw i32 %x, 3
  %r = icmp slt i32 %sum, 10
  ret i1 %r
}

; CHECK-LABEL: @rounded_down(
; CHECK-NOT: sdiv
define i32 @rounded_down(i16 %a) {
  %wide = sext i16 %a to i32
  %size = call i32 @llvm.abs.i32(i32 %wide, i1 false)
  %excess = and i32 %size, 3
  %rounded = sub i32 %size, %excess
  %r = sdiv i32 %rounded, 5
  ret i32 %r
}

; CHECK-LABEL: @impossible_cases(
; CHECK-NOT: {{switch|volatile i32 1}}
; CHECK: volatile i32 2
define void @impossible_cases(i32 %x, ptr %p) {
  %bit = and i32 %x, 1
  %choice = mul i32 %bit, 36
  switch i32 %choice, label %done [i32 12, label %a  i32 24, label %a  i32 36, label %b]
a:
  store volatile i32 1, ptr %p
  br label %done
b:
  store volatile i32 2, ptr %p
  br label %done
done:
  ret void
}
