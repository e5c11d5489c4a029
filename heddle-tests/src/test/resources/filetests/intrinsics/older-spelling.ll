; PTX demands .aligned from 6.3 on, and does not know it before.
; RUN: -mcpu=sm_70 -mattr=+ptx60 --check-prefix=OLD
; RUN: -mcpu=sm_70 --check-prefix=NEW
; OLD: wmma.store.d.sync.row.m16n16k16.shared.f16
; NEW: .version 6.3
; NEW: wmma.store.d.sync.aligned.row.m16n16k16.shared.f16
define void @fill(ptr addrspace(3) %tile, <2 x half> %v) {
  call void @llvm.nvvm.wmma.m16n16k16.store.d.row.f16.p3(ptr addrspace(3) %tile, <2 x half> %v, <2 x half> %v, <2 x half> %v, <2 x half> zeroinitializer)
  ret void
}

declare void @llvm.nvvm.wmma.m16n16k16.store.d.row.f16.p3(ptr addrspace(3), <2 x half>, <2 x half>, <2 x half>, <2 x half>)
