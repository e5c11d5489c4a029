; RUN: -mcpu=sm_80
; CHECK-ERROR: @tile is in shared memory, which cannot have an initial value
@tile = addrspace(3) global i32 1
