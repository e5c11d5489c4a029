; RUN: -mcpu=sm_80 -O0
; CHECK: ld.param.b64 [[P:%rd\d+]]
; CHECK: st.global.b64 {{.*}}, [[P]];
define void @point_to_itself(<1 x ptr addrspace(1)> %vector) {
  %pointer = bitcast <1 x ptr addrspace(1)> %vector to ptr addrspace(1)
  %again = bitcast ptr addrspace(1) %pointer to <1 x ptr addrspace(1)>
  store <1 x ptr addrspace(1)> %again, ptr addrspace(1) %pointer
  ret void
}
