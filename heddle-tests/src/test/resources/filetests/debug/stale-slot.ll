; RUN: -mcpu=sm_75

; The store of 7 is gone, so the slot is not where x is.
; CHECK: .section .debug_info
; CHECK-NOT: __local_depot
; CHECK: .section .debug_loc
; CHECK: 16,7,159
define void @f(i32 %n) !dbg !4 {
  %x = alloca i32
    #dbg_value(i32 7, !5, !DIExpression(), !10)
  call void @wait(), !dbg !10
  store i32 %n, ptr %x, !dbg !11
    #dbg_value(ptr %x, !5, !DIExpression(DW_OP_deref), !10)
  call void @use(ptr %x), !dbg !11
  ret void, !dbg !11
}

declare void @wait()
declare void @use(ptr)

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
