; What rustc says of `fn unwrap(o: Option<u32>, s: &[u8]) -> u32`: a variant part, and variables in pieces.
target triple = "nvptx64-nvidia-cuda"

define i32 @unwrap(i32 %tag, i32 %payload, ptr %data, i64 %length) !dbg !4 {
    #dbg_value(i32 %tag, !20, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !30)
    #dbg_value(i32 %payload, !20, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !30)
    #dbg_value(ptr %data, !21, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !30)
    #dbg_value(i64 %length, !21, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !30)
  %at = getelementptr i8, ptr %data, i64 %length, !dbg !31
  %other = load i32, ptr %at, !dbg !31
  %none = icmp eq i32 %tag, 0, !dbg !32
  %result = select i1 %none, i32 %other, i32 %payload, !dbg !32
  ret i32 %result, !dbg !33
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, producer: "rustc", isOptimized: true, emissionKind: FullDebug, nameTableKind: None)
!1 = !DIFile(filename: "src/lib.rs", directory: "/crate")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DINamespace(name: "option", scope: null)
!4 = distinct !DISubprogram(name: "unwrap", scope: !3, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!20, !21})
!5 = !DISubroutineType(types: !{!6, !7, !15})
!6 = !DIBasicType(name: "u32", size: 32, encoding: DW_ATE_unsigned)
!7 = !DICompositeType(tag: DW_TAG_structure_type, name: "Option<u32>", scope: !3, size: 64, align: 32, elements: !{!8}, identifier: "a")
!8 = !DICompositeType(tag: DW_TAG_variant_part, scope: !7, size: 64, elements: !{!10, !11}, identifier: "b", discriminator: !9)
!9 = !DIDerivedType(tag: DW_TAG_member, scope: !7, baseType: !6, size: 32, flags: DIFlagArtificial)
!10 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !8, baseType: !12, size: 64, extraData: i32 0)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "Some", scope: !8, baseType: !13, size: 64, extraData: i32 1)
!12 = !DICompositeType(tag: DW_TAG_structure_type, name: "None", scope: !7, size: 64, elements: !{}, identifier: "c")
!13 = !DICompositeType(tag: DW_TAG_structure_type, name: "Some", scope: !7, size: 64, elements: !{!14}, templateParams: !{!19}, identifier: "d")
!14 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !13, baseType: !6, size: 32, offset: 32, flags: DIFlagPublic)
!15 = !DICompositeType(tag: DW_TAG_structure_type, name: "&[u8]", size: 128, elements: !{!16, !17}, identifier: "e")
!16 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !15, baseType: !18, size: 64)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !15, baseType: !22, size: 64, offset: 64)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !23, size: 64, dwarfAddressSpace: 0)
!19 = !DITemplateTypeParameter(name: "T", type: !6)
!20 = !DILocalVariable(name: "o", arg: 1, scope: !4, file: !1, line: 1, type: !7)
!21 = !DILocalVariable(name: "s", arg: 2, scope: !4, file: !1, line: 1, type: !15)
!22 = !DIBasicType(name: "usize", size: 64, encoding: DW_ATE_unsigned)
!23 = !DIBasicType(name: "u8", size: 8, encoding: DW_ATE_unsigned)
!30 = !DILocation(line: 0, scope: !4)
!31 = !DILocation(line: 2, column: 5, scope: !4)
!32 = !DILocation(line: 3, column: 5, scope: !4)
!33 = !DILocation(line: 4, column: 2, scope: !4)
