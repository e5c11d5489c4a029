; RUN: -mcpu=sm_70 -mattr=+ptx63

; CHECK: atom{{.*}}.cas.b16
; CHECK-NOT: bra
define i16 @swap(ptr addrspace(1) %p, i16 %from, i16 %to) {
  %outcome = cmpxchg ptr addrspace(1) %p, i16 %from, i16 %to monotonic monotonic
  %old = extractvalue { i16, i1 } %outcome, 0
  ret i16 %old
}
