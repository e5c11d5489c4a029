; RUN: -mcpu=sm_80
; CHECK-ERROR: the alias @a leads to a cycle
@a = alias void (), ptr @b
@b = alias void (), ptr @a
