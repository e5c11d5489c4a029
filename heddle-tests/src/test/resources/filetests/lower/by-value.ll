; RUN: -mcpu=sm_80 -mattr=+ptx77
%Table = type { i32, [64 x float] }
declare void @look(ptr)

; CHECK-LABEL: .entry indexed(
; CHECK-NOT: .local
; CHECK: ld.param.{{[bf]}}32 %{{\w+}}, [%rd
define ptx_kernel void @indexed(ptr byval(%Table) %t, i64 %i, ptr %out) {
  %at = getelementptr %Table, ptr %t, i64 0, i32 1, i64 %i
  %v = load float, ptr %at
  store float %v, ptr %out
  ret void
}

; CHECK-LABEL: .entry walked(
; CHECK-NOT: {{\.local|cvta\.param}}
; CHECK: ret;
define ptx_kernel void @walked(ptr byval([64 x i32]) %t, i64 %n, ptr %out) {
entry:
  %end = getelementptr i32, ptr %t, i64 %n
  br label %loop
loop:
  %p = phi ptr [ %t, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  store volatile i32 %v, ptr %out
  %next = getelementptr i32, ptr %p, i64 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: .entry escaping(
; CHECK: .local
; CHECK-NOT: cvta.param
; CHECK: call
define ptx_kernel void @escaping(ptr byval({ i32, i32 }) %t) {
  call void @look(ptr %t)
  ret void
}

; CHECK-LABEL: .entry grid_constant(
; CHECK-NOT: .local
; CHECK: cvta.param
define ptx_kernel void @grid_constant(ptr byval(%Table) "nvvm.grid_constant" %t) {
  call void @look(ptr %t)
  ret void
}
