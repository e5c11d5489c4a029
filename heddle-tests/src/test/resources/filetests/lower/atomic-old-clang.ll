; RUN: -mcpu=sm_80 --check-prefix=OBEYED
; RUN: -mcpu=sm_80 --relaxed-atomicrmw --check-prefix=RELAXED
; OBEYED-WARNING: --relaxed-atomicrmw
; OBEYED: fence.sc.sys
; RELAXED-NOT: fence
; RELAXED: atom.relaxed.gpu
target triple = "nvptx64-nvidia-cuda"

define i32 @count(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret i32 %old
}

!llvm.ident = !{!0}
!0 = !{!"Ubuntu clang version 18.1.3"}
