; Names, manglings and signatures of older LLVM versions.
; RUN: -mcpu=sm_90

; CHECK-LABEL: cached(
; CHECK: ld.global.nc
; CHECK: ldu.global.v2.b32
define <4 x i16> @cached(i32* %a, <4 x i16> addrspace(1)* %b) {
  %x = call i32 @llvm.nvvm.ldg.global.i.i32.p0i32(i32* %a, i32 4)
  %y = call <4 x i16> @llvm.nvvm.ldu.global.i.v4i16.p1v4i16(<4 x i16> addrspace(1)* %b, i32 8)
  %z = insertelement <4 x i16> %y, i16 0, i32 %x
  ret <4 x i16> %z
}

; CHECK-LABEL: bfloat_as_integer(
; CHECK: fma.rn.relu.bf16x2
define i32 @bfloat_as_integer(i32 %a) {
  %r = call i32 @llvm.nvvm.fma.rn.relu.bf16x2(i32 %a, i32 %a, i32 %a)
  ret i32 %r
}

; CHECK-LABEL: count(
; CHECK: bar.red.popc.u32 {{%\w+}}, 0,
; CHECK: atom.relaxed.gpu{{.*}}.inc.u32
define i32 @count(i32* %counter, i32 %vote) {
  %n = call i32 @llvm.nvvm.barrier0.popc(i32 %vote)
  %old = call i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32* %counter, i32 %n)
  ret i32 %old
}

; CHECK-LABEL: cluster_as_shared(
; CHECK: cp.async.bulk.tensor.1d.shared::cluster.global.tile
define void @cluster_as_shared(i8 addrspace(3)* %to, i8 addrspace(3)* %done, i8* %map) {
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(i8 addrspace(3)* %to, i8 addrspace(3)* %done, i8* %map, i32 0, i16 0, i64 0, i1 0, i1 0)
  ret void
}

declare i32 @llvm.nvvm.ldg.global.i.i32.p0i32(i32*, i32)
declare <4 x i16> @llvm.nvvm.ldu.global.i.v4i16.p1v4i16(<4 x i16> addrspace(1)*, i32)
declare i32 @llvm.nvvm.fma.rn.relu.bf16x2(i32, i32, i32)
declare i32 @llvm.nvvm.barrier0.popc(i32)
declare i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32*, i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(i8 addrspace(3)*, i8 addrspace(3)*, i8*, i32, i16, i64, i1, i1)
