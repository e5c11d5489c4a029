; RUN: -mcpu=sm_75

; The loop is deleted, but x is no longer 1 after it.
; CHECK-NOT: bra
; CHECK: st.volatile
; CHECK-NEXT: [[END:\$L__at[0-9_]+]]:
; CHECK: st.volatile
; CHECK: .section .debug_loc
; CHECK: .b64 [[END]]
; CHECK-NEXT: .b8 3,0,16,1,159,0,
define void @f(ptr %p, i32 %n) !dbg !4 {
entry:
  %counter = alloca i32
  store i32 0, ptr %counter
    #dbg_value(i32 1, !5, !DIExpression(), !10)
  store volatile i32 0, ptr %p, !dbg !10
  br label %test
test:
  %i = load i32, ptr %counter
  %more = icmp slt i32 %i, 100000
  br i1 %more, label %body, label %exit
body:
    #dbg_value(i32 2, !5, !DIExpression(), !10)
  %next = add nsw i32 %i, 1
  store i32 %next, ptr %counter
  br label %test
exit:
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
