; One error names all that must change.
; RUN: -mcpu=sm_50 -mattr=+ptx60
; CHECK-ERROR: a dynamic alloca{{.*}} needs -mcpu=sm_52 {{.*}} also needs -mattr=+ptx73 (in function 'scratch')
define void @scratch(i32 %count) {
  %memory = alloca i8, i32 %count
  store volatile i8 1, ptr %memory
  ret void
}
