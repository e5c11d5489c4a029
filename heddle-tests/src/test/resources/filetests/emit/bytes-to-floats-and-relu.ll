; RUN: -mcpu=sm_80

; CHECK-LABEL: bytes(
; CHECK-DAG: bfe.s32 {{.*}}, 8, 8;
; CHECK-DAG: bfe.s32 {{.*}}, 24, 8;
; CHECK-DAG: bfe.u32 {{.*}}, 16, 8;
define <3 x float> @bytes(i32 %word, <4 x i8> %lanes) {
  %shifted = lshr i32 %word, 8
  %second = trunc i32 %shifted to i8
  %a = sitofp i8 %second to float
  %top = ashr i32 %word, 24
  %b = sitofp i32 %top to float
  %third = extractelement <4 x i8> %lanes, i32 2
  %c = uitofp i8 %third to float
  %1 = insertelement <3 x float> poison, float %a, i32 0
  %2 = insertelement <3 x float> %1, float %b, i32 1
  %3 = insertelement <3 x float> %2, float %c, i32 2
  ret <3 x float> %3
}

; CHECK-LABEL: rectified(
; CHECK: fma.rn.relu.f16
; CHECK-NOT: {{fma|max}}
define half @rectified(half %a, half %b, half %c) {
  %product = fmul contract half %a, %b
  %sum = fadd contract half %product, %c
  %r = call nnan nsz half @llvm.maxnum.f16(half %sum, half 0.0)
  ret half %r
}

; CHECK-LABEL: rectified_pair(
; CHECK: fma.rn.relu.bf16x2
define <2 x bfloat> @rectified_pair(<2 x bfloat> %a, <2 x bfloat> %b, <2 x bfloat> %c) {
  %sum = call <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat> %a, <2 x bfloat> %b, <2 x bfloat> %c)
  %r = call nsz <2 x bfloat> @llvm.maximum.v2bf16(<2 x bfloat> zeroinitializer, <2 x bfloat> %sum)
  ret <2 x bfloat> %r
}

; maxnum makes 0 of a NaN, and relu does not.
; CHECK-LABEL: may_be_nan(
; CHECK: max.f16
define half @may_be_nan(half %a, half %b, half %c) {
  %sum = call half @llvm.fma.f16(half %a, half %b, half %c)
  %r = call nsz half @llvm.maxnum.f16(half %sum, half 0.0)
  ret half %r
}

; This sum is regrouped before it fuses.
; CHECK-LABEL: rectified_products(
; CHECK-COUNT-2: {{fma.rn(.relu)?.f16}}
define half @rectified_products(half %s, half %a, half %b, half %c) {
  %ab = fmul fast half %a, %b
  %bc = fmul fast half %b, %c
  %products = fadd fast half %ab, %bc
  %sum = fadd fast half %s, %products
  %r = call fast half @llvm.maxnum.f16(half %sum, half 0.0)
  ret half %r
}
