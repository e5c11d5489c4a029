; RUN: -mcpu=sm_75

; The loop keeps a[i] in a register, so the slot does not show what a holds.
; CHECK: st.volatile
; CHECK-NOT: st.local
; CHECK: bra
; CHECK: st.local
; CHECK: .section .debug_info
; CHECK-NOT: __local_depot
define i32 @f(ptr %p, i64 %i, i64 %j, i32 %n) !dbg !4 {
entry:
  %a = alloca [8 x i32]
    #dbg_declare(ptr %a, !5, !DIExpression(), !10)
  call void @llvm.memset.p0.i64(ptr align 4 %a, i8 0, i64 32, i1 false), !dbg !10
  %ai = getelementptr i32, ptr %a, i64 %i
  store volatile i32 0, ptr %p, !dbg !10
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %ai, !dbg !11
  %new = xor i32 %old, %k, !dbg !11
  store i32 %new, ptr %ai, !dbg !11
  %next = add i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !12
exit:
  %aj = getelementptr i32, ptr %a, i64 %j
  %result = load i32, ptr %aj, !dbg !11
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
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 256, elements: !{!DISubrange(count: 8)})
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
!12 = distinct !{!12, !{!"llvm.loop.unroll.disable"}}
