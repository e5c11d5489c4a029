; A small negative index may be made of two large words, so its low word keeps its zero extension.
; RUN: -O2

; CHECK-LABEL: from_words(
; CHECK: add.s32 {{.*}}, 1;
; CHECK: ld.local.{{.}}8 {{.*}}, [%rd{{[0-9]+}}];
define i8 @from_words(ptr addrspace(5) %middle, i64 %high, i32 %low) {
  %next = add i32 %low, 1
  %wide = zext i32 %next to i64
  %index = or disjoint i64 %high, %wide
  %element = getelementptr inbounds i8, ptr addrspace(5) %middle, i64 %index
  %byte = load i8, ptr addrspace(5) %element
  ret i8 %byte
}
