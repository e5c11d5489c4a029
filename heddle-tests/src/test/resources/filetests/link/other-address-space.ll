; RUN: --link %S/inputs/helpers.ll
; CHECK-ERROR: @counter is a ptr addrspace(4) here, but a ptr addrspace(1) in another module
@counter = external addrspace(4) global i32
