; RUN: -O2
declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)

; CHECK-LABEL: promised(
; CHECK-NOT: 8 {{\[}}
; CHECK: st.global.b64
define double @promised(ptr addrspace(1) %p) {
  %first = load double, ptr addrspace(1) %p, align 8
  %rest = getelementptr i8, ptr addrspace(1) %p, i64 8
  call void @llvm.memset.p1.i64(ptr addrspace(1) %rest, i8 0, i64 16, i1 false)
  ret double %first
}

; CHECK-LABEL: odd_distance(
; CHECK-COUNT-4: st.global.b8
define i32 @odd_distance(ptr addrspace(1) %p, i32 %v) {
  %first = load i32, ptr addrspace(1) %p, align 4
  %next = getelementptr i8, ptr addrspace(1) %p, i64 5
  store i32 %v, ptr addrspace(1) %next, align 1
  ret i32 %first
}
