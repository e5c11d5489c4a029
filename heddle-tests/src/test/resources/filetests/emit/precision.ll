; RUN: -mcpu=sm_80 --check-prefix=EXACT,FLAGS
; RUN: -mcpu=sm_80 -nvptx-prec-divf32=0 -nvptx-prec-sqrtf32=0 --check-prefix=QUICK,FLAGS
; RUN: -mcpu=sm_80 -nvptx-prec-divf32=1 -denormal-fp-math-f32=preserve-sign --check-prefix=FLUSH
; RUN: -mcpu=sm_80 -nvptx-prec-divf32=3 -denormal-fp-math-f32=preserve-sign --check-prefix=KEEP

; CHECK-LABEL: ) divide(
; EXACT: div.rn.f32
; QUICK: div.approx.f32
; FLUSH: div.full.ftz.f32
; KEEP: div.rn.f32
define float @divide(float %a, float %b) {
  %q = fdiv float %a, %b
  ret float %q
}

; CHECK-LABEL: ) inverse_root(
; EXACT: sqrt.rn.f32
; EXACT-NEXT: rcp.rn.f32
; QUICK: rsqrt.approx.f32
; FLUSH: sqrt.rn.ftz.f32
define float @inverse_root(float %a) {
  %root = call float @llvm.sqrt(float %a)
  %q = fdiv float 1.0, %root
  ret float %q
}

; CHECK-LABEL: ) flagged(
; FLAGS: sqrt.approx.f32
; FLAGS-NEXT: div.approx.f32
define float @flagged(float %a, float %b) {
  %root = call afn float @llvm.sqrt(float %a)
  %q = fdiv afn float %b, %root
  ret float %q
}

; CHECK-LABEL: ) refined(
; CHECK: rsqrt.approx
; CHECK: fma.rn
; CHECK: mul.rn{{(.ftz)?}}.f32 %r{{\d+}}, %r{{\d+}}, 0f3F000000;
; CHECK: selp.f32
define float @refined(float %a) "reciprocal-estimates"="sqrtf:1" {
  %root = call afn ninf float @llvm.sqrt(float %a)
  ret float %root
}
