; RUN: -mcpu=sm_75

; x is 3 during the first statement, which begins the function's code.
; CHECK: .section .debug_loc
; CHECK: 16,3,159
; CHECK: 16,5,159
define void @f() !dbg !4 {
    #dbg_value(i32 3, !5, !DIExpression(), !10)
  fence seq_cst, !dbg !10
    #dbg_value(i32 5, !5, !DIExpression(), !10)
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !3)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
