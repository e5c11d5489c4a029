; RUN: -mcpu=sm_75

; CHECK-LABEL: to_word(
; CHECK: cvt.rzi.s32.f32
; CHECK-NEXT: st.param
define i32 @to_word(float %x) {
  %r = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  ret i32 %r
}

; From a double, NaN would give the highest bit.
; CHECK-LABEL: to_byte(
; CHECK: cvt.rzi.u32.f64
; CHECK: setp.nan.f64
; CHECK: min.u32 {{.*}}, 255;
define i8 @to_byte(double %x) {
  %r = call i8 @llvm.fptoui.sat.i8.f64(double %x)
  ret i8 %r
}
