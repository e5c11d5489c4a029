; RUN: -mcpu=sm_80 --check-prefix=RAISED
; RUN: -mcpu=sm_80 -mattr=+ptx80 --check-prefix=FIXED
; RAISED: .version 8.1
; FIXED-ERROR: the kernel @kernel with 5000 bytes of parameters needs -mattr=+ptx81
define ptx_kernel void @kernel(ptr byval([5000 x i8]) %table) {
  ret void
}
