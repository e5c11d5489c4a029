; RUN: -mcpu=sm_75 --link %S/inputs/full.ll

; The library's lines and its variable x survive inlining into a kernel that has no debug information.
; CHECK: .loc [[FILE:\d]] 2 0
; CHECK: ld.volatile
; CHECK: .file [[FILE]] "/src/a.c"
; CHECK: .section .debug_loc
declare i32 @f(ptr)

define ptx_kernel void @k(ptr %p) {
  %y = call i32 @f(ptr %p)
  store i32 %y, ptr %p
  ret void
}
