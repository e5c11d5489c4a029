; RUN: -mcpu=sm_50 --check-prefix=SM50
; RUN: -mcpu=sm_80 --check-prefix=SM80
; RUN: -mcpu=sm_90 --check-prefix=SM90

; CHECK-LABEL: halves(
; SM50-COUNT-4: add.rn.f32
; SM80-COUNT-2: add.rn.f16x2
define <4 x half> @halves(<4 x half> %a, <4 x half> %b) {
  %r = fadd <4 x half> %a, %b
  ret <4 x half> %r
}

; CHECK-LABEL: bfloats(
; SM50-COUNT-2: mul.rn.f32
; SM80: fma.rn.bf16x2
; SM90: mul.rn.bf16x2
define <2 x bfloat> @bfloats(<2 x bfloat> %a, <2 x bfloat> %b) {
  %r = fmul <2 x bfloat> %a, %b
  ret <2 x bfloat> %r
}

; CHECK-LABEL: narrowed(
; SM80: cvt.rn.f16x2.f32
define <2 x half> @narrowed(<2 x float> %a) {
  %r = fptrunc <2 x float> %a to <2 x half>
  ret <2 x half> %r
}
