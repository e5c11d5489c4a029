; RUN: -mcpu=sm_80

define internal i32 @fill_and_copy(ptr noalias %a, ptr noalias %b, i64 %i) {
  store i32 1, ptr %a
  %element = getelementptr i32, ptr %a, i64 %i
  store i32 2, ptr %element
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 64, i1 false)
  %first = load i32, ptr %b
  ret i32 %first
}

; The two slots become one, so the second store may change what is loaded.
; CHECK-LABEL: merged(
; CHECK-COUNT-2: st.local
; CHECK: ld.local
define i32 @merged(i64 %i) {
  %a = alloca [16 x i32]
  %b = alloca [16 x i32]
  %r = call i32 @fill_and_copy(ptr %a, ptr %b, i64 %i)
  ret i32 %r
}
