; RUN: -mcpu=sm_80
; CHECK-ERROR: the initialiser of @table holds an address in @tile
@tile = internal addrspace(3) global i32 undef
@table = internal constant [1 x ptr addrspace(3)] [ptr addrspace(3) @tile]

define ptr @lend() {
  ret ptr @table
}
