; Rules for vectors, structs, select and freeze.
; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @inserted(
; CHECK: ret i32 %p1
define i32 @inserted(<8 x i32> %v, i32 %x) {
  %a = insertelement <8 x i32> %v, i32 %x, i32 2
  %b = insertelement <8 x i32> %a, i32 0, i32 3
  %r = extractelement <8 x i32> %b, i32 2
  ret i32 %r
}

; CHECK-LABEL: @put_back(
; CHECK: ret <2 x i32> %p0
define <2 x i32> @put_back(<2 x i32> %v) {
  %a = extractelement <2 x i32> %v, i32 0
  %b = extractelement <2 x i32> %v, i32 1
  %h = insertelement <2 x i32> poison, i32 %a, i32 0
  %r = insertelement <2 x i32> %h, i32 %b, i32 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @lane_of_number(
; CHECK: ret i16 2
define i16 @lane_of_number() {
  %v = bitcast i32 131073 to <2 x i16>
  %r = extractelement <2 x i16> %v, i32 1
  ret i16 %r
}

; CHECK-LABEL: @field_of_zero(
; CHECK: ret i64 0
define i64 @field_of_zero() {
  %r = extractvalue { i32, i64 } zeroinitializer, 1
  ret i64 %r
}

; CHECK-LABEL: @frozen_undef(
; CHECK: ret i32 0
define i32 @frozen_undef() {
  %r = freeze i32 undef
  ret i32 %r
}

; CHECK-LABEL: @absolute(
; CHECK: llvm.abs
define i32 @absolute(i32 %x) {
  %n = sub i32 0, %x
  %c = icmp slt i32 %x, 0
  %r = select i1 %c, i32 %n, i32 %x
  ret i32 %r
}

; CHECK-LABEL: @shared_arm(
; CHECK: and i1
; CHECK: select
; CHECK-NOT: select
define i32 @shared_arm(i1 %c, i1 %d, i32 %x, i32 %y) {
  %a = select i1 %d, i32 %x, i32 %y
  %r = select i1 %c, i32 %a, i32 %y
  ret i32 %r
}
