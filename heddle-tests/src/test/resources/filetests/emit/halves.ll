; RUN: -O2 -mcpu=sm_80

; CHECK-LABEL: exchange(
; CHECK-NOT: {{sh[lr]}}
; CHECK: mov.b64 {{%\w+, \{%\w+, %\w+\}}};
define i64 @exchange(i64 %x, i32 %y) {
  %shifted = lshr i64 %x, 32
  %upper = trunc i64 %shifted to i32
  %sum = add i32 %upper, %y
  %low = zext i32 %sum to i64
  %wide = zext i32 %y to i64
  %high = shl i64 %wide, 32
  %r = or i64 %high, %low
  ret i64 %r
}

; CHECK-LABEL: both(
; CHECK: mov.b32 {{\{}}
; CHECK-NEXT: add
define half @both(<2 x half> %pair) {
  %a = extractelement <2 x half> %pair, i32 0
  %b = extractelement <2 x half> %pair, i32 1
  %sum = fadd half %a, %b
  ret half %sum
}

; CHECK-LABEL: narrowed(
; CHECK: ld.param.{{.32}} [[A:%\w+]],
; CHECK: ld.param.{{.32}} [[B:%\w+]],
; CHECK: cvt.rn.f16x2.f32 {{%\w+}}, [[B]], [[A]];
define <2 x half> @narrowed(float %a, float %b) {
  %x = fptrunc float %a to half
  %y = fptrunc float %b to half
  %first = insertelement <2 x half> poison, half %x, i32 0
  %pair = insertelement <2 x half> %first, half %y, i32 1
  ret <2 x half> %pair
}
