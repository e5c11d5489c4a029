@count = addrspace(1) global i32 0, !dbg !20

; CHECK: #dbg_value %v
; CHECK-NEXT: #dbg_value %p0
; CHECK-NEXT: add i32
; CHECK-NEXT: #dbg_value 4
; CHECK-NEXT: #dbg_value removed
; CHECK: ADD at 4 9
; CHECK-NEXT: ADD at 7 1
; CHECK: value {{.*}} [35, 3, 159] PARAM
; CHECK: address {{.*}} [] ALLOCA
define i32 @twice(i32 %x) !dbg !4 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !8, !DIExpression(), !10)
    #dbg_value(i32 %x, !7, !DIExpression(DW_OP_plus_uconst, 3, DW_OP_stack_value), !10)
  %y = add i32 %x, %x, !dbg !11
    #dbg_value(i32 4, !7, !DIExpression(), !10)
    #dbg_value(!DIArgList(i32 %x, i32 %y), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !10)
  ret i32 %y, !dbg !10
}

; CHECK: COMPILE_UNIT {{.*}} isOptimized: 1 language: 33 producer: by hand emissionKind: 1
; CHECK: SUBPROGRAM line: 2 {{.*}} name: twice {{.*}} flags: 320 isDefinition: 1 isOptimized: 1
; CHECK: GLOBAL_VARIABLE line: 1 {{.*}} name: count
; CHECK: BASIC_TYPE tag: 36 name: int size: 32 encoding: 5
; CHECK: TUPLE null
; CHECK: ENUMERATOR name: minus value: -1
; CHECK: DERIVED_TYPE tag: 15 {{.*}} dwarfAddressSpace: 0
; CHECK: SUBRANGE count: 0
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "by hand", isOptimized: true, emissionKind: FullDebug, globals: !{!20}, enums: !{!17})
!1 = !DIFile(filename: "twice.cu", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 2, type: !5, flags: DIFlagPrototyped | DIFlagArtificial, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !3})
!6 = distinct !DILexicalBlock(scope: !4, file: !1, line: 3, column: 1)
!7 = !DILocalVariable(name: "x", arg: 1, scope: !4, file: !1, line: 2, type: !3)
!8 = !DILocalVariable(name: "list", scope: !4, file: !1, line: 3, type: !12)
!9 = distinct !DILocation(line: 7, column: 1, scope: !4)
!10 = !DILocation(line: 2, column: 5, scope: !4)
!11 = !DILocation(line: 4, column: 9, scope: !6, inlinedAt: !9)
!12 = !DICompositeType(tag: DW_TAG_structure_type, name: "list", size: 128, elements: !{!13, !15}, identifier: "list")
!13 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !12, baseType: !14, size: 64, offset: 64)
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, dwarfAddressSpace: 0)
!15 = !DIDerivedType(tag: DW_TAG_member, name: "none", scope: !12, baseType: !16)
!16 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: 0)})
!17 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "sign", size: 32, elements: !{!DIEnumerator(name: "minus", value: -1)})
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "count", scope: !DINamespace(name: "inner", scope: null), file: !1, line: 1, type: !3, isLocal: false, isDefinition: true)
