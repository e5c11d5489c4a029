; RUN: -mcpu=sm_80

; CHECK-LABEL: loose(
; CHECK-NOT: {{(mul|add|sub)[.a-z]*.f32}}
; CHECK-COUNT-3: fma.rn.f32
; CHECK-NOT: {{(mul|add|sub)[.a-z]*.f32}}
define float @loose(float %s, float %a, float %b, float %c) {
  %ab = fmul fast float %a, %b
  %bc = fmul fast float %b, %c
  %products = fsub fast float %ab, %bc
  %cc = fmul fast float %c, %c
  %all = fadd fast float %cc, %products
  %r = fsub fast float %s, %all
  ret float %r
}

; CHECK-LABEL: in_order(
; CHECK: fma.rn.f32
; CHECK-NEXT: add.f32
define float @in_order(float %s, float %a, float %b, float %c) {
  %ab = fmul contract float %a, %b
  %bc = fmul contract float %b, %c
  %products = fadd contract float %ab, %bc
  %r = fadd contract float %s, %products
  ret float %r
}
