; RUN: -mcpu=sm_75 -O0

; The size of the gap, 416, would end in the byte 3, on which ptxas aborts.
; CHECK: .section .debug_info
define ptx_kernel void @f() !dbg !4 {
    #dbg_value(i32 3, !5, !DIExpression(DW_OP_LLVM_fragment, 3328, 32), !10)
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "record", size: 4096)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !3)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
