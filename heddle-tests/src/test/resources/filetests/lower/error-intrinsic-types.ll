; RUN: -mcpu=sm_80
; CHECK-ERROR: @llvm.uadd.sat.i32 cannot take (i32, float) and give i32
declare i32 @llvm.uadd.sat.i32(i32, float)

define i32 @f(i32 %x) {
  %y = call i32 @llvm.uadd.sat.i32(i32 %x, float 1.0)
  ret i32 %y
}
