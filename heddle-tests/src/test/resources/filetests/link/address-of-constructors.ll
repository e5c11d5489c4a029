; The list of constructors is no variable in PTX.
; RUN: -O2
; CHECK-ERROR: an initialiser cannot hold the address of @llvm.global_ctors

@llvm.global_ctors = appending global [0 x {i32, ptr, ptr}] []
@list = global ptr @llvm.global_ctors
