; A front end that does not fold may compute an immediate, or keep it in a variable.
; RUN: -mcpu=sm_80 -O0
; RUN: -mcpu=sm_80 -O2
; CHECK: shfl.sync.bfly.b32
; CHECK: vote.sync.ballot.b32
define i32 @neighbours(i32 %mine, ptr %log) {
entry:
  %slot = alloca i64
  store i64 3, ptr %slot
  %shuffle = add i32 1, 2
  %moved = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 %shuffle, i32 %mine, i32 1, i32 31)
  %valid = extractvalue { i32, i1 } %moved, 1
  br i1 %valid, label %note, label %vote

note:
  store volatile i32 %mine, ptr %log
  br label %vote

vote:
  %wide = load i64, ptr %slot
  %mode = trunc i64 %wide to i32
  %votes = call { i32, i1 } @llvm.nvvm.vote.sync(i32 -1, i32 %mode, i1 %valid)
  %mask = extractvalue { i32, i1 } %votes, 0
  ret i32 %mask
}
