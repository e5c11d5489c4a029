; RUN: -mcpu=sm_80
; RUN: -mcpu=sm_80 -nvptx-short-ptr

@tile = addrspace(3) global [512 x i8] undef, align 32

; CHECK-LABEL: matrices(
; CHECK: wmma.load.a.sync.aligned.row.m16n16k16.shared.s8
; CHECK: ldmatrix.sync.aligned.m8n8.x1.shared.b16
; CHECK: wmma.store.d.sync.aligned.row.m8n8k32.global.s32
define ptx_kernel void @matrices(ptr %out, i64 %offset) {
  %p = getelementptr inbounds i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %offset
  %a = call {i32, i32} @llvm.nvvm.wmma.m16n16k16.load.a.row.s8.p0(ptr %p)
  %a0 = extractvalue {i32, i32} %a, 0
  %b = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p0(ptr %p)
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %out, i32 %a0, i32 %b)
  ret void
}
