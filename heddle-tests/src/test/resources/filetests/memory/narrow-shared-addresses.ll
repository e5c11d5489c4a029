; RUN: -O2
@tile = addrspace(3) global [1024 x float] undef

; The access needs 32 bits, and the pointer that is stored all 64.
; CHECK-DAG: ld.shared.b32 {{%r\d+}}, [{{%r\d+}}+8]
; CHECK-DAG: st.b64 [{{%rd\d+}}], {{%rd\d+}}
define float @read(i32 %i, ptr %out) {
  %row = getelementptr [4 x float], ptr addrspace(3) @tile, i32 %i, i32 2
  %v = load float, ptr addrspace(3) %row
  store ptr addrspace(3) %row, ptr %out
  ret float %v
}
