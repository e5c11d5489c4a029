; RUN: -O2 --print-after=dead-code
@tile = addrspace(3) global [4 x i32] undef

; CHECK-LABEL: define i1 @shared
; CHECK: icmp eq ptr addrspace(3) @tile, null
define i1 @shared() {
  %r = icmp eq ptr addrspace(3) @tile, null
  ret i1 %r
}

; CHECK-LABEL: define i1 @generic
; CHECK: ret i1 false
define i1 @generic() {
  %r = icmp eq ptr addrspacecast (ptr addrspace(3) @tile to ptr), null
  ret i1 %r
}
