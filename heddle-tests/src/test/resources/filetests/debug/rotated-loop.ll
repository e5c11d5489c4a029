; RUN: -mcpu=sm_75

; The loop's test moves to its end, and i is visible in the body: in %r2 (DW_OP_regx 0x257232).
; CHECK: $L__BB{{.*}}:
; CHECK: [[BODY:\$L__at[0-9_]+]]:
; CHECK: st.volatile.b32 [%rd1], %r2;
; CHECK: .section .debug_loc
; CHECK: .b8 3,0,16,0,159
; CHECK-NEXT: .b64 [[BODY]]
; CHECK-NEXT: .b64
; CHECK-NEXT: .b8 5,0,144,178,228,149,1,
define void @f(ptr %p, i32 %n) !dbg !4 {
entry:
  %i = alloca i32
    #dbg_declare(ptr %i, !5, !DIExpression(), !10)
  store i32 0, ptr %i, !dbg !10
  br label %test, !dbg !10
test:
  %old = load i32, ptr %i, !dbg !10
  %more = icmp slt i32 %old, %n, !dbg !10
  br i1 %more, label %body, label %exit, !dbg !10
body:
  store volatile i32 %old, ptr %p, !dbg !11
  %next = add nsw i32 %old, 1, !dbg !11
  store i32 %next, ptr %i, !dbg !11
  br label %test, !llvm.loop !12
exit:
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "i", scope: !4, file: !1, line: 2, type: !3)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
!12 = distinct !{!12, !{!"llvm.loop.unroll.disable"}}
