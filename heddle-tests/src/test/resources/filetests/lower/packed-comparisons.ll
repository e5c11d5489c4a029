; RUN: -mcpu=sm_52 --check-prefix=FLOAT
; RUN: -mcpu=sm_90 --check-prefix=PACKED

; FLOAT-COUNT-3: setp.ltu.f32
; PACKED: setp.ltu.f16x2 {{%p\d+\|%p\d+}},
; PACKED: setp.ltu.f16 %p
define <3 x half> @lesser(<3 x half> %a, <3 x half> %b) {
  %less = fcmp ult <3 x half> %a, %b
  %r = select <3 x i1> %less, <3 x half> %a, <3 x half> %b
  ret <3 x half> %r
}

; PACKED: setp.eq.bf16x2
define <2 x i1> @equal(<2 x bfloat> %a, <2 x bfloat> %b) {
  %r = fcmp oeq <2 x bfloat> %a, %b
  ret <2 x i1> %r
}
