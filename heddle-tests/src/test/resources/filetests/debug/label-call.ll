; RUN: -mcpu=sm_75

; The label "z" of older IR has an address: that of the second store.
; CHECK: st.volatile
; CHECK-NEXT: [[PLACE:\S+]]:
; CHECK: st.volatile
; CHECK: .section .debug_info
; CHECK: .b64 [[PLACE]]
; CHECK-NEXT: .b8 122,0,
define void @f(i32* %p) !dbg !4 {
  store volatile i32 1, i32* %p, !dbg !10
  call void @llvm.dbg.label(metadata !5), !dbg !11
  store volatile i32 2, i32* %p, !dbg !11
  ret void, !dbg !11
}

declare void @llvm.dbg.label(metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILabel(scope: !4, name: "z", file: !1, line: 3)
!10 = !DILocation(line: 2, scope: !4)
!11 = !DILocation(line: 3, scope: !4)
