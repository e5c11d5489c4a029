; A bfloat that goes through float does not take on the mode of floats.
; RUN: -mcpu=sm_75 -denormal-fp-math-f32=preserve-sign
; CHECK-NOT: {{(cvt|div).*ftz}}
; CHECK: div.rn.f32
; CHECK-NOT: {{(cvt|div).*ftz}}
; CHECK: cvt.rn.f32.f64
; CHECK-NOT: {{(cvt|div).*ftz}}
; CHECK: setp.lt.f32
; CHECK-NOT: {{(cvt|div).*ftz}}
define i1 @below(bfloat %a, bfloat %b) {
  %quotient = fdiv bfloat %a, %b
  %sum = call bfloat @llvm.fma.bf16(bfloat %quotient, bfloat %a, bfloat %b)
  %r = fcmp olt bfloat %sum, %b
  ret i1 %r
}
