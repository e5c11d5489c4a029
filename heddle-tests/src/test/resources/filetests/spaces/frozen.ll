; A frozen pointer still points into the same object.
; RUN: -O2

; CHECK-LABEL: .entry frozen(
; CHECK: ld.global.nc
; CHECK: st.global
define ptx_kernel void @frozen(ptr noalias %in, ptr %out, i64 %i) {
  %element = getelementptr inbounds i32, ptr %in, i64 %i
  %fixed = freeze ptr %element
  %word = load i32, ptr %fixed
  store i32 %word, ptr %out
  ret void
}
