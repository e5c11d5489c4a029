; llvm7.bc is this file, assembled by llvm-as of LLVM 7. No newer LLVM writes its records.
source_filename = "llvm7.ll"

%pair = type { i32, %pair* }

@first = addrspace(1) global %pair zeroinitializer
@second = addrspace(1) global %pair* addrspace(1)* getelementptr inbounds (%pair, %pair addrspace(1)* @first, i64 0, i32 1)

define i32 @count(%pair* byval align 8 %copy, i32* %total) !dbg !4 {
  %field = getelementptr %pair, %pair* %copy, i64 0, i32 0
  %step = load i32, i32* %field, align 4
  call void @llvm.dbg.value(metadata i32 %step, metadata !5, metadata !DIExpression()), !dbg !6
  %old = atomicrmw add i32* %total, i32 %step monotonic, !dbg !6
  %lane = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  ret i32 %old
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "count.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DICompositeType(tag: DW_TAG_enumeration_type, size: 32, elements: !{!DIEnumerator(name: "back", value: -3)})
!4 = distinct !DISubprogram(name: "count", file: !1, line: 1, isLocal: true, isDefinition: true, isOptimized: true, unit: !0)
!5 = !DILocalVariable(name: "step", scope: !4, type: !7)
!6 = !DILocation(line: 2, column: 3, scope: !4)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: 1, lowerBound: -2)})
