; RUN: -O2

; CHECK-LABEL: neighbours(
; CHECK: ld.global.{{.32}} {{%\w+}}, {{\[}}[[BASE:%\w+]]]
; CHECK: ld.global.{{.32}} {{%\w+}}, {{\[}}[[BASE]]+12]
define i32 @neighbours(ptr addrspace(1) %p, i32 %i) {
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %x = load i32, ptr addrspace(1) %a
  %j = add nsw i32 %i, 3
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  %y = load i32, ptr addrspace(1) %b
  %r = xor i32 %x, %y
  ret i32 %r
}

; An index that may wrap keeps its constant.
; CHECK-LABEL: wrapping(
; CHECK-NOT: +12]
define i32 @wrapping(ptr addrspace(1) %p, i32 %i) {
  %j = add i32 %i, 3
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  %y = load i32, ptr addrspace(1) %b
  ret i32 %y
}
