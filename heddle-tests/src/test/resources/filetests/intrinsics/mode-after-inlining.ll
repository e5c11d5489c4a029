; A helper may take the mode of libnvvm's shuffle or vote as a parameter.
; RUN: -mcpu=sm_80
; CHECK-NOT: bra
; CHECK-NOT: shfl
; CHECK: shfl.sync.down.b32
; CHECK-NOT: shfl
; CHECK-NOT: vote
; CHECK: vote.sync.ballot.b32
; CHECK-NOT: vote
define internal i32 @exchange(i32 %how, i32 %mine) {
  %moved = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 %how, i32 %mine, i32 1, i32 31)
  %theirs = extractvalue { i32, i1 } %moved, 0
  %odd = trunc i32 %theirs to i1
  %next = add i32 %how, 1
  %votes = call { i32, i1 } @llvm.nvvm.vote.sync(i32 -1, i32 %next, i1 %odd)
  %mask = extractvalue { i32, i1 } %votes, 0
  ret i32 %mask
}

define i32 @downwards(i32 %mine) {
  %r = call i32 @exchange(i32 2, i32 %mine)
  ret i32 %r
}
