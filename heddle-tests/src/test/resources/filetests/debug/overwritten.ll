; RUN: -mcpu=sm_75

; x is the counter's old value. The new one takes the same register, and from there x is nowhere.
; CHECK: .target sm_75, debug
; CHECK: $L__BB0_1:
; CHECK-NEXT: [[FROM:\$L__at[0-9_]+]]:
; CHECK: add.s32 [[COUNTER:%r[0-9]+]], [[COUNTER]], 1;
; CHECK-NEXT: [[TO:\$L__at[0-9_]+]]:
; CHECK: .section .debug_loc
; CHECK: .b64 [[FROM]]
; CHECK-NEXT: .b64 [[TO]]
; CHECK-NOT: .b64
define void @f(ptr %p, i32 %n) optnone noinline !dbg !4 {
entry:
  store volatile i32 %n, ptr %p, !dbg !10
  br label %loop, !dbg !10
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i32 %i, !5, !DIExpression(), !10)
  store volatile i32 %i, ptr %p, !dbg !11
  %next = add i32 %i, 1, !dbg !11
  %more = icmp slt i32 %next, %n, !dbg !11
  br i1 %more, label %loop, label %exit, !dbg !11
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
!5 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !3)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
