; RUN: -mcpu=sm_75

; The copy overwrites the field, and then its slot is removed: x must not go on showing 1.
; CHECK: .section .debug_info
; CHECK-NOT: 16,1,159
define void @f(ptr %p, ptr %q) !dbg !4 {
  %x = alloca [2 x i16]
    #dbg_assign(i1 poison, !5, !DIExpression(), !12, ptr %x, !DIExpression(), !10)
  %field = getelementptr i8, ptr %x, i64 2
  store i16 1, ptr %field, !dbg !10
    #dbg_assign(i16 1, !5, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !12, ptr %field, !DIExpression(), !10)
  call void @llvm.memcpy.p0.p0.i64(ptr %x, ptr %q, i64 4, i1 false), !dbg !11
    #dbg_assign(i1 poison, !5, !DIExpression(), !12, ptr %x, !DIExpression(), !10)
  store volatile i32 1, ptr %p, !dbg !11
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
!12 = distinct !DIAssignID()
