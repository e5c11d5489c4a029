; The version is the lowest that the GPU and the module need, unless the user fixes it.
; RUN: -mcpu=sm_60 --check-prefix=RAISED
; RUN: -mcpu=sm_90 --check-prefix=GPU
; RUN: -mcpu=sm_60 -mattr=+ptx63 --check-prefix=FIXED
; RUN: -mcpu=sm_50 --check-prefix=OLD
; RAISED: .version 7.3
; RAISED-NEXT: .target sm_60
; RAISED-NEXT: .address_size 64
; GPU: .version 7.8
; FIXED-ERROR: needs -mattr=+ptx73 or later
; OLD-ERROR: needs -mcpu=sm_52 or later

; CHECK: // from the module
module asm "// from the module"

declare void @use(ptr)

; CHECK-LABEL: .func grows(
; CHECK: stacksave.u64 [[SAVED:%rd\d+]]
; CHECK: alloca.u64 [[MEMORY:%rd\d+]], %rd{{\d+}}, 32
; CHECK: cvta.local.u64 %rd{{\d+}}, [[MEMORY]]
; CHECK: stackrestore.u64 [[SAVED]]
define void @grows(i64 %n) {
  %saved = call ptr @llvm.stacksave()
  %memory = alloca i8, i64 %n, align 32
  call void @use(ptr %memory)
  call void @llvm.stackrestore(ptr %saved)
  ret void
}
