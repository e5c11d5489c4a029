; RUN: -O2

; CHECK-LABEL: keeps(
; CHECK-NOT: mul
; CHECK: {{0f00400000|4194304}}
define float @keeps() {
  %r = fmul float 0x3810000000000000, 0.5
  ret float %r
}

; CHECK-LABEL: flushes(
; CHECK: mul.rn.ftz.f32
define float @flushes() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = fmul float 0x3810000000000000, 0.5
  ret float %r
}
