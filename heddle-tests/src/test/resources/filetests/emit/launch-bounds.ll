; RUN: -mcpu=sm_90 --check-prefix=CLUSTERS
; RUN: -mcpu=sm_80 --check-prefix=NONE

; CHECK-LABEL: .visible .entry bounded()
; CHECK-NEXT: .maxntid 16, 8
; CHECK-NEXT: .minnctapersm 2
; CHECK-NEXT: .maxnreg 40
; CLUSTERS-NEXT: .maxclusterrank 4
; NONE-NOT: cluster
define ptx_kernel void @bounded() "nvvm.maxntid"="16,8" "nvvm.minctasm"="2" "nvvm.maxnreg"="40" "nvvm.maxclusterrank"="4" {
  ret void
}

; ptxas refuses an upper bound beside an exact size.
; CHECK-LABEL: .visible .entry exact()
; CHECK-NEXT: .reqntid 32
; CLUSTERS-NEXT: .explicitcluster
; CLUSTERS-NEXT: .reqnctapercluster 2, 1, 1
; CHECK-NOT: .max
define ptx_kernel void @exact() "nvvm.reqntid"="32" "nvvm.maxntid"="64" "nvvm.cluster_dim"="2,1,1" "nvvm.maxclusterrank"="4" {
  ret void
}
