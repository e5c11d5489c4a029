; RUN: -mcpu=sm_75

; Shared memory that the launch provides is only declared, but has address class 8 and an address.
; CHECK: .section .debug_info
; CHECK: 8,9,3
; CHECK-NEXT: .b64 pool
@pool = external addrspace(3) global [0 x i32], align 4, !dbg !5

define ptx_kernel void @f() !dbg !4 {
  store i32 1, ptr addrspace(3) @pool, !dbg !10
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, globals: !{!5})
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "pool", scope: !0, type: !3)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
