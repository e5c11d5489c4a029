; RUN: -mcpu=sm_80

@table = addrspace(4) externally_initialized global [6 x float] zeroinitializer

; CHECK-LABEL: copy_of_constants(
; CHECK-NOT: .local
; CHECK: ld.const.b32
define float @copy_of_constants(i64 %i) {
  %copy = alloca [6 x float]
  %all = load [6 x float], ptr addrspace(4) @table
  store [6 x float] %all, ptr %copy
  %at = getelementptr float, ptr %copy, i64 %i
  %r = load float, ptr %at
  ret float %r
}

; CHECK-LABEL: only_element(
; CHECK-NOT: .local
define i32 @only_element(i32 %x, i64 %i) {
  %array = alloca [1 x i32]
  %at = getelementptr i32, ptr %array, i64 %i
  store i32 %x, ptr %at
  %r = load i32, ptr %array
  ret i32 %r
}
