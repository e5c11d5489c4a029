; The centre is a sum that may wrap, and only its neighbours' own sums say that they do not.
; RUN: -O2 --optimized-input=false

; CHECK: ld.global.b32 {{%\w+}}, {{\[}}[[ROW:%\w+]]
; CHECK-NEXT: ld.global.b32 {{%\w+}}, {{\[}}[[ROW]]
define i32 @neighbours(ptr addrspace(1) %p, i32 %thread) {
  %i = add i32 %thread, 1
  %before = add nsw i32 %i, -1
  %after = add nsw i32 %i, 1
  %left = getelementptr inbounds i32, ptr addrspace(1) %p, i32 %before
  %right = getelementptr inbounds i32, ptr addrspace(1) %p, i32 %after
  %a = load i32, ptr addrspace(1) %left
  %b = load i32, ptr addrspace(1) %right
  %r = sub i32 %a, %b
  ret i32 %r
}
