; RUN: --needs-libdevice
; RUN: --needs-libdevice -O0
; RUN: --needs-libdevice -nvptx-short-ptr

; The module flag picks libdevice's flushing branch, and the other is gone at every level.
; CHECK-NOT: .extern
; CHECK-NOT: cvt.rmi.f32.f32
; CHECK: cvt.rmi.ftz.f32.f32
; CHECK-NOT: cvt.rmi.f32.f32
define float @f(float %x) "denormal-fp-math-f32"="preserve-sign" {
  %y = call float @__nv_floorf(float %x)
  ret float %y
}

declare float @__nv_floorf(float)

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
