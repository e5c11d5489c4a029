; Vectors and i128 values are passed as the registers that PTX wants.
; RUN: -mcpu=sm_100a

; CHECK-LABEL: round_trip(
; CHECK: tcgen05.ld.sync.aligned.32x32b.x2.b32 {{.}}[[A:%\w+]], [[B:%\w+]]{{.}},
; CHECK: tcgen05.st.sync.aligned.32x32b.x2.unpack::16b.b32 {{.*}}[[A]], [[B]]
define void @round_trip(ptr addrspace(6) %column) {
  %pair = call <2 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x2(ptr addrspace(6) %column, i1 0)
  call void @llvm.nvvm.tcgen05.st.32x32b.x2(ptr addrspace(6) %column, <2 x i32> %pair, i1 1)
  ret void
}

; CHECK-LABEL: cancelled(
; CHECK: mov.b128 %response,
; CHECK-NEXT: is_canceled.pred.b128 {{%\w+}}, %response;
define i1 @cancelled(i128 %response) {
  %yes = call i1 @llvm.nvvm.clusterlaunchcontrol.query_cancel.is_canceled(i128 %response)
  ret i1 %yes
}

declare <2 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x2(ptr addrspace(6), i1)
declare void @llvm.nvvm.tcgen05.st.32x32b.x2(ptr addrspace(6), <2 x i32>, i1)
declare i1 @llvm.nvvm.clusterlaunchcontrol.query_cancel.is_canceled(i128)
