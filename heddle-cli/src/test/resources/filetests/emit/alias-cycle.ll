; RUN: -mcpu=sm_80
; CHECK-ERROR: leads back to itself
@a = alias void (), ptr @b
@b = alias void (), ptr @a
