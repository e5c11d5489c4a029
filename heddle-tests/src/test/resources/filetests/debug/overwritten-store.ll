; RUN: -mcpu=sm_75

; A debugger that stops at line 3 must find 1 in x.
; CHECK: st.local.b32 {{.*}}, 1;
; CHECK: st.local.b32 {{.*}}, 2;
declare void @use(ptr)

define void @f() !dbg !4 {
  %x = alloca i32
    #dbg_declare(ptr %x, !5, !DIExpression(), !10)
  store i32 1, ptr %x, !dbg !10
  store i32 2, ptr %x, !dbg !11
  call void @use(ptr %x), !dbg !11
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
