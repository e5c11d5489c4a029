; RUN: -mcpu=sm_75

; A callee may change x after the tracked assignment, so x is in its slot and not the constant 1.
; CHECK: .section .debug_info
; CHECK: 6,11,3
; CHECK-NEXT: .b64 __local_depot0_0
; CHECK-NOT: .debug_loc
declare void @change(ptr)

define void @f() !dbg !4 {
  %x = alloca i32
  store i32 1, ptr %x, !dbg !10, !DIAssignID !12
    #dbg_assign(i32 1, !5, !DIExpression(), !12, ptr %x, !DIExpression(), !10)
  call void @change(ptr %x), !dbg !11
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
