; RUN: -mcpu=sm_75

; A line table has no use for a record, so x is not copied to the frame for a debugger.
; CHECK-NOT: .local
; CHECK: .loc 1 3 0
; CHECK-NEXT: ld.param.b32
define i32 @f(ptr byval(i32) %x) noinline optnone !dbg !4 {
    #dbg_declare(ptr %x, !5, !DIExpression(), !10)
  %value = load i32, ptr %x, !dbg !11
  ret i32 %value, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !3)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
