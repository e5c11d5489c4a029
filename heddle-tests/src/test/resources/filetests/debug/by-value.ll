; RUN: -mcpu=sm_75 -O0

; The kernel writes x, so x is the copy on the stack and not the parameter.
; CHECK: .section .debug_info
; CHECK-NOT: .b64 f_param_0
; CHECK: .b64 __local_depot0_0
define ptx_kernel void @f(ptr byval(i32) %x) !dbg !4 {
    #dbg_declare(ptr %x, !5, !DIExpression(), !10)
  store volatile i32 1, ptr %x, !dbg !11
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
