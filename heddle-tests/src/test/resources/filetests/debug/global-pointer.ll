; RUN: -mcpu=sm_75

; x stays visible in %rd4 (DW_OP_regx 0x25726434) when its arithmetic moves to global memory.
; CHECK: add.s64 %rd4,
; CHECK: st.global
; CHECK: .section .debug_loc
; CHECK: 144,180,200,201,171,2
define ptx_kernel void @f(ptr %p, i64 %i) !dbg !4 {
  %x = getelementptr i8, ptr %p, i64 %i, !dbg !10
    #dbg_value(ptr %x, !5, !DIExpression(), !10)
  store i8 1, ptr %x, !dbg !11
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !3)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
