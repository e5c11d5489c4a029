; RUN: --needs-libdevice --print-after=link

; CHECK: @__cudart_i2opi_f = internal addrspace(1) constant
define float @f(float %x) {
  %y = call float @__nv_sinf(float %x)
  ret float %y
}

declare float @__nv_sinf(float)
