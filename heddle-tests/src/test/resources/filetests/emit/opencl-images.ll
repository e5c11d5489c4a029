; RUN: -mcpu=sm_50
target triple = "nvptx64-nvidia-nvcl"

; CHECK: .target sm_50, texmode_independent
; CHECK: .samplerref smooth = { addr_mode_0 = clamp_to_edge, {{.*}} filter_mode = linear };
@smooth = addrspace(1) global i64 26

; CHECK: .param .surfref paint_param_0,
; CHECK: sust.b.1d.b32.trap [paint_param_0,
define ptx_kernel void @paint(i64 %image, i32 %x) {
  call void @llvm.nvvm.sust.b.1d.i32.trap(i64 %image, i32 %x, i32 1)
  ret void
}

declare void @llvm.nvvm.sust.b.1d.i32.trap(i64, i32, i32)

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @paint, !"wroimage", i32 0}
!1 = !{ptr addrspace(1) @smooth, !"sampler", i32 1}
