; RUN: -mcpu=sm_75 --link %S/inputs/full.ll

; The kernel has only a line table, but the variable of the code inlined into it is described.
; CHECK: .target sm_75, debug
; CHECK: .section .debug_loc
declare i32 @f(ptr)

define ptx_kernel void @k(ptr %p) !dbg !4 {
  %y = call i32 @f(ptr %p), !dbg !10
  store i32 %y, ptr %p, !dbg !11
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
