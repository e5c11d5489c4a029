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

; What is left of the index is one word again, because it cannot wrap either.
; CHECK-LABEL: smaller(
; CHECK: add.s32
; CHECK-NEXT: mul.wide.u32
; CHECK: +4]
define i32 @smaller(ptr addrspace(1) %p, i32 %i, i32 %row) {
  %j = add nuw i32 %i, 1
  %k = add nuw i32 %j, %row
  %wide = zext i32 %k to i64
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %wide
  %y = load i32, ptr addrspace(1) %b
  ret i32 %y
}

; Without its constant, this index could be less than any word. So it keeps it, and stays a word.
; CHECK-LABEL: negative(
; CHECK: add.s32
; CHECK-NEXT: add.s32
; CHECK-NEXT: mul.wide.s32
; CHECK-NOT: +4]
define i32 @negative(ptr addrspace(1) %p, i32 %i, i32 %row) {
  %j = add nsw i32 %i, 1
  %k = add nsw i32 %j, %row
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %k
  %y = load i32, ptr addrspace(1) %b
  ret i32 %y
}

; Of the 5, the 1 meets a zero and the 4 may not.
; CHECK-LABEL: swizzled(
; CHECK: xor.b32 {{%\w+}}, {{%\w+}}, 4;
; CHECK: +4]
define i32 @swizzled(ptr addrspace(1) %p, i32 %i) {
  %row = shl i32 %i, 2
  %j = xor i32 %row, 5
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  %y = load i32, ptr addrspace(1) %b
  ret i32 %y
}
