; RUN: -mcpu=sm_60 --check-prefix=OLD
; RUN: -mcpu=sm_80 --check-prefix=NEW
; OLD: vote.ballot.b32
; NEW-ERROR: llvm.nvvm.vote.ballot no longer exists for sm_80
define i32 @ballot(i1 %vote) {
  %r = call i32 @llvm.nvvm.vote.ballot(i1 %vote)
  ret i32 %r
}

declare i32 @llvm.nvvm.vote.ballot(i1)
