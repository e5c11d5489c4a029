; libNVVM passes the mode of a shuffle or a vote as an argument.
; RUN: -mcpu=sm_75
; CHECK: shfl.sync.down.b32 {{%\w+}}|{{%\w+}}, {{%\w+}}, 1, 31, -1;
; CHECK: vote.sync.ballot.b32
define i32 @neighbours(i32 %mine) {
  %moved = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 2, i32 %mine, i32 1, i32 31)
  %valid = extractvalue { i32, i1 } %moved, 1
  %votes = call { i32, i1 } @llvm.nvvm.vote.sync(i32 -1, i32 3, i1 %valid)
  %mask = extractvalue { i32, i1 } %votes, 0
  ret i32 %mask
}

declare { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32, i32, i32, i32, i32)
declare { i32, i1 } @llvm.nvvm.vote.sync(i32, i32, i1)
