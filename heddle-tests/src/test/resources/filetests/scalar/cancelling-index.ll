; RUN: -O3 -mcpu=sm_80
; The difference is small, but %i may be over 2^31, so it must not be extended as a signed number.
; CHECK-NOT: cvt.s64.s32
; CHECK: ld.const
@table = external addrspace(4) global [8 x i32]

define i32 @f(i32 %i, i32 %first) {
  %next = add i32 %i, 1
  %wide = zext i32 %next to i64
  %start = zext i32 %first to i64
  %index = sub i64 %wide, %start
  %place = getelementptr inbounds i32, ptr addrspace(4) @table, i64 %index
  %value = load i32, ptr addrspace(4) %place
  ret i32 %value
}
