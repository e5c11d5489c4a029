; Flags choose modifiers, and the operands that they switch off are left out.
; RUN: -mcpu=sm_100a

; CHECK-LABEL: plain(
; CHECK: cp.async.bulk.tensor.2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes [{{%\w+}}], [{{%\w+}}, {{.%\w+, %\w+.}}], [{{%\w+}}];
define void @plain(ptr addrspace(7) %to, ptr addrspace(3) %done, ptr %map, i32 %x, i16 %mask, i64 %hint) {
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(ptr addrspace(7) %to, ptr addrspace(3) %done, ptr %map, i32 %x, i32 8, i16 %mask, i64 %hint, i1 0, i1 0, i32 0)
  ret void
}

; CHECK-LABEL: hinted(
; CHECK: complete_tx::bytes.L2::cache_hint.cta_group::2 {{.*}}], {{%\w+}};
define void @hinted(ptr addrspace(7) %to, ptr addrspace(3) %done, ptr %map, i32 %x, i16 %mask, i64 %hint) {
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(ptr addrspace(7) %to, ptr addrspace(3) %done, ptr %map, i32 %x, i32 8, i16 %mask, i64 %hint, i1 0, i1 1, i32 2)
  ret void
}

declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(ptr addrspace(7), ptr addrspace(3), ptr, i32, i32, i16, i64, i1, i1, i32)
