; RUN: -O2 --print-after=tidy-counters

; The counter now runs from -n to 0, so it no longer tells what i is.
; CHECK: sub i32 0, %p1
; CHECK-NOT: #dbg_value %
define void @f(ptr %p, i32 %n) !dbg !4 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i32 %i, !5, !DIExpression(), !6)
  store volatile i32 1, ptr %p, !dbg !6
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !7
exit:
  ret void, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "i", scope: !4, file: !1, line: 2, type: !3)
!6 = !DILocation(line: 2, scope: !4)
!7 = distinct !{!7, !{!"llvm.loop.unroll.disable"}}
