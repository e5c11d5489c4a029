; RUN: -mcpu=sm_75

; b takes over the slot of a and changes it. Only b, whose name is 98, may point there.
; CHECK: .local {{.*}}[32]
; CHECK-NOT: .local .align
; CHECK: .section .debug_info
; CHECK: .b64 __local_depot0_0
; CHECK-NEXT: .b8 35,0,98,0,
; CHECK-NOT: __local_depot
define i32 @f(ptr %p, i64 %i, i64 %j) !dbg !4 {
  %a = alloca [8 x i32]
  %b = alloca [8 x i32]
    #dbg_declare(ptr %a, !5, !DIExpression(), !10)
    #dbg_declare(ptr %b, !6, !DIExpression(), !10)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %p, i64 32, i1 false), !dbg !10
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 32, i1 false), !dbg !10
  %bi = getelementptr i32, ptr %b, i64 %i
  store i32 1, ptr %bi, !dbg !11
  %bj = getelementptr i32, ptr %b, i64 %j
  %result = load i32, ptr %bj, !dbg !11
  ret i32 %result, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "a", scope: !4, file: !1, line: 2, type: !7)
!6 = !DILocalVariable(name: "b", scope: !4, file: !1, line: 2, type: !7)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 256, elements: !{!DISubrange(count: 8)})
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
