; RUN: -mcpu=sm_75

; The first fma stands for line 2, which has no other code. The second keeps line 3, and the load
; keeps its line though that of its address is lost.
; CHECK: .loc 1 2 0
; CHECK-NEXT: fma
; CHECK-NEXT: .loc 1 3 0
; CHECK-NEXT: fma
; CHECK-NOT: .loc 1 4
; CHECK: .loc 1 5 0
; CHECK-NEXT: ld.global
define float @f(float %a, float %b, ptr addrspace(1) %p) !dbg !4 {
  %square = fmul contract float %a, %a, !dbg !10
  %x = fadd contract float %square, %b, !dbg !11
  %product = fmul contract float %x, %b, !dbg !11
  %y = fadd contract float %product, %a, !dbg !11
  %q = getelementptr i8, ptr addrspace(1) %p, i64 4, !dbg !DILocation(line: 4, scope: !4)
  %z = load float, ptr addrspace(1) %q, !dbg !12
  %sum = fadd float %y, %z, !dbg !12
  ret float %sum, !dbg !12
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
!12 = !DILocation(line: 5, scope: !4)
