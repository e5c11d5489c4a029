; ptxas fuses a plain mul and add, so each has .rn unless contraction is allowed.
; RUN: -mcpu=sm_80 --check-prefix=STRICT,FLAGGED
; RUN: -mcpu=sm_80 -fp-contract=fast --check-prefix=FAST,FLAGGED
; RUN: -mcpu=sm_80 -nvptx-fma-level=0 --check-prefix=STRICT

; CHECK-LABEL: ) plain(
; STRICT: mul.rn.f32
; STRICT-NEXT: add.rn.f32
; FAST: fma.rn.f32
define float @plain(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %c
  ret float %sum
}

; CHECK-LABEL: ) packed(
; STRICT: mul.rn.f16x2
; STRICT-NEXT: sub.rn.f16x2
; FAST: fma.rn.f16x2
define <2 x half> @packed(<2 x half> %a, <2 x half> %b, <2 x half> %c) {
  %product = fmul <2 x half> %a, %b
  %difference = fsub <2 x half> %product, %c
  ret <2 x half> %difference
}

; CHECK-LABEL: ) flagged(
; FLAGGED: neg.f64 [[NEGATED:%rd\d+]],
; FLAGGED-NEXT: fma.rn.f64 %rd{{\d+}}, %rd{{\d+}}, [[NEGATED]],
define double @flagged(double %a, double %b, double %c) {
  %product = fmul contract double %a, %b
  %difference = fsub contract double %c, %product
  ret double %difference
}
