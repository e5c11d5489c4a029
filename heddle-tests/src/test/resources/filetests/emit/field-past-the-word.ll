; RUN: -mcpu=sm_80 -O0
; CHECK: shr.u32
define i32 @never_called(i32 %x) {
  %shifted = lshr i32 %x, 300
  %r = and i32 %shifted, 255
  ret i32 %r
}
