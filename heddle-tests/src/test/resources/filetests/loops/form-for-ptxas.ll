; RUN: -O2 --optimized-input=false

; ptxas unrolls only a loop that is continued by a taken branch, and that has no pragma. Threads
; reach the remainder by one path, so that a warp runs it once.
; CHECK-LABEL: pairs(
; CHECK: [[COPIES:\$L\w+]]:
; CHECK-NOT: nounroll
; CHECK: st.global
; CHECK: st.global
; CHECK: @%p{{\d+}} bra [[COPIES]];
; CHECK: bra
; CHECK: nounroll
define void @pairs(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 %i, ptr addrspace(1) %a
  %next = add nsw i32 %i, 2
  %last = icmp eq i32 %next, %n
  br i1 %last, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: atomic(
; CHECK: {{atom|red}}.
; CHECK-NOT: {{atom|red}}.
; CHECK: setp.ne
; CHECK-NEXT: @%p{{\d+}} bra
define void @atomic(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = atomicrmw add ptr addrspace(1) %p, i32 %i monotonic
  %next = add nsw i32 %i, 2
  %last = icmp eq i32 %next, %n
  br i1 %last, label %done, label %loop
done:
  ret void
}
