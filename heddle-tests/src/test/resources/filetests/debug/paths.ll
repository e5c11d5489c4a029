; RUN: -mcpu=sm_75

; x is 1 until one path makes it 2, so it is unknown where the paths meet.
; CHECK: [[ONE:\$L__at0_[1-9][0-9]*]]:
; CHECK: bra $L__BB0_2;
; CHECK-NEXT: [[TWO:\$L__at[0-9_]+]]:
; CHECK: $L__BB0_2:
; CHECK-NEXT: [[JOIN:\$L__at[0-9_]+]]:
; CHECK: .section .debug_loc
; CHECK: .b64 [[ONE]]
; CHECK-NEXT: .b64 [[TWO]]
; CHECK-NEXT: .b8 3,0,16,1,159
; CHECK-NEXT: .b64 [[TWO]]
; CHECK-NEXT: .b64 [[JOIN]]
; CHECK-NEXT: .b8 3,0,16,2,159,0,
; CHECK-NOT: .b64
define void @f(ptr %p, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 1, !5, !DIExpression(), !10)
  %zero = icmp eq i32 %n, 0, !dbg !10
  br i1 %zero, label %then, label %join, !dbg !10
then:
    #dbg_value(i32 2, !5, !DIExpression(), !10)
  store volatile i32 0, ptr %p, !dbg !11
  br label %join, !dbg !11
join:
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
