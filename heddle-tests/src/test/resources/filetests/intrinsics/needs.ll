; An open PTX version rises to what an intrinsic needs. A fixed one, or the GPU, is named in the error.
; RUN: -mcpu=sm_90 --check-prefix=OPEN
; RUN: -mcpu=sm_90 -mattr=+ptx78 --check-prefix=VERSION
; RUN: -mcpu=sm_80 --check-prefix=GPU
; OPEN: .version 8.0
; VERSION-ERROR: llvm.nvvm.elect.sync needs -mattr=+ptx80 or later
; GPU-ERROR: llvm.nvvm.elect.sync needs -mcpu=sm_90 or later, but the target is sm_80
define { i32, i1 } @leader() {
  %r = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  ret { i32, i1 } %r
}

declare { i32, i1 } @llvm.nvvm.elect.sync(i32)
