; What flang says of arrays and strings whose extent is known only at run time. A second unit is empty.
target triple = "nvptx64-nvidia-cuda"

define void @fill(ptr %pointer, ptr %any_rank, ptr %text, i64 %length, ptr %deferred) !dbg !4 {
    #dbg_declare(ptr %pointer, !20, !DIExpression(), !30)
    #dbg_declare(ptr %any_rank, !21, !DIExpression(), !30)
    #dbg_value(i64 %length, !22, !DIExpression(), !30)
    #dbg_declare(ptr %text, !23, !DIExpression(), !30)
    #dbg_declare(ptr %deferred, !24, !DIExpression(), !30)
  store i64 %length, ptr %pointer, align 8, !dbg !30
  store ptr %text, ptr %any_rank, align 8, !dbg !30
  store ptr %text, ptr %deferred, align 8, !dbg !30
  ret void, !dbg !30
}

!llvm.dbg.cu = !{!0, !3}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "fill.f90", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, emissionKind: FullDebug)
!4 = distinct !DISubprogram(name: "fill", file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !{null})
!6 = !DIBasicType(name: "integer", size: 64, encoding: DW_ATE_signed)
!7 = !DIExpression(DW_OP_push_object_address, DW_OP_deref)
!8 = !DIExpression(DW_OP_push_object_address, DW_OP_deref, DW_OP_lit0, DW_OP_ne)
!9 = !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 3, DW_OP_deref)
!10 = !DIExpression(DW_OP_push_object_address, DW_OP_over, DW_OP_constu, 24, DW_OP_mul, DW_OP_plus, DW_OP_deref)
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !{!12, !13}, dataLocation: !7, associated: !8)
!12 = !DISubrange(count: !9, lowerBound: 0, stride: 16)
!13 = !DISubrange(lowerBound: !9, upperBound: !22, stride: !9)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !{!15}, dataLocation: !7, allocated: !8, rank: !9)
!15 = !DIGenericSubrange(count: !10, lowerBound: !10, stride: !10)
!16 = !DIStringType(name: "assumed", stringLength: !22, encoding: DW_ATE_ASCII)
!17 = !DIStringType(name: "deferred", stringLengthExpression: !9, stringLocationExpression: !7, encoding: DW_ATE_ASCII)
!20 = !DILocalVariable(name: "pointer", arg: 1, scope: !4, file: !1, line: 1, type: !11)
!21 = !DILocalVariable(name: "any_rank", arg: 2, scope: !4, file: !1, line: 1, type: !14)
!22 = !DILocalVariable(name: "length", scope: !4, type: !6, flags: DIFlagArtificial)
!23 = !DILocalVariable(name: "text", arg: 3, scope: !4, file: !1, line: 1, type: !16)
!24 = !DILocalVariable(name: "deferred", arg: 4, scope: !4, file: !1, line: 1, type: !17)
!30 = !DILocation(line: 2, column: 3, scope: !4)
