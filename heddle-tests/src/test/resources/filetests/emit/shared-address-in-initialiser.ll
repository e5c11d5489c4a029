; RUN: -mcpu=sm_80
; CHECK-ERROR: the initialiser of @pointer holds an address in @tile
@tile = addrspace(3) global i32 undef
@pointer = addrspace(1) global ptr addrspace(3) @tile
