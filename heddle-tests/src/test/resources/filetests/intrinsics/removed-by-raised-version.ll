; The stack needs PTX 7.3, and Volta lost the shuffles without .sync in 6.4.
; RUN: -mcpu=sm_60 --check-prefix=OLD
; RUN: -mcpu=sm_70 --check-prefix=NEW
; OLD: .version 7.3
; NEW-ERROR: llvm.nvvm.shfl.idx.i32 no longer exists in PTX 7.3
define i32 @first_lane(i32 %value) {
  %r = call i32 @llvm.nvvm.shfl.idx.i32(i32 %value, i32 0, i32 31)
  ret i32 %r
}

define void @scratch(i32 %count) {
  %memory = alloca i32, i32 %count
  store volatile i32 1, ptr %memory
  ret void
}
