; A variable has its type's whole size: clang stores four lanes to a vector of three.
; RUN: -mcpu=sm_80
; CHECK: .u8 three[16]
; CHECK: .u32 odd = 5;
; CHECK: .u8 wide[16]
@three = addrspace(1) global <3 x i32> <i32 1, i32 2, i32 3>
@odd = addrspace(1) global i24 5
@wide = addrspace(3) global i72 undef
