; A layered texture with a sampler of its own exists only in OpenCL's texture mode.
; RUN: -mtriple=nvptx64-nvidia-nvcl -mcpu=sm_35 --check-prefix=OPENCL
; RUN: -mtriple=nvptx64-nvidia-cuda -mcpu=sm_35 --check-prefix=CUDA
; OPENCL: .version 4.3
; OPENCL: tex.a1d.v4.f32.f32
; CUDA-ERROR: needs the texture mode of the triple nvptx64-nvidia-nvcl
define { float, float, float, float } @fetch(i64 %texture, i64 %sampler, float %x) {
  %r = call { float, float, float, float } @llvm.nvvm.tex.1d.array.v4f32.f32(i64 %texture, i64 %sampler, i32 2, float %x)
  ret { float, float, float, float } %r
}

declare { float, float, float, float } @llvm.nvvm.tex.1d.array.v4f32.f32(i64, i64, i32, float)
