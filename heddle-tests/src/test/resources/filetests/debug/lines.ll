; RUN: -mcpu=sm_75 --check-prefix=NEW
; RUN: -mcpu=sm_75 -mattr=+ptx71 --check-prefix=OLD

; Inlining positions raise an open version, and are dropped under one that is too low.
; NEW: .version 7.2
; OLD: .version 7.1
; CHECK-NEXT: .target sm_75
; CHECK-NOT: debug

; Our inliner's call is announced before the one that the input had inlined already.
; CHECK: .loc 1 10 0
; NEW: .loc 1 11 3
; NEW-NEXT: .loc 2 21 5, function_name [[OUTER:\$L__name[0-9]+]], inlined_at 1 11 3
; NEW-NEXT: .loc 2 31 7, function_name [[INNER:\$L__name[0-9]+]], inlined_at 2 21 5
; OLD-NOT: inlined_at
; OLD: .loc 2 31 7
; CHECK-NEXT: ld.global
; NEW-NEXT: .loc 2 22 5, function_name [[OUTER]], inlined_at 1 11 3
; OLD-NEXT: .loc 2 22 5
; CHECK-NEXT: xor
; CHECK-NEXT: .loc 1 12 3
; CHECK-NEXT: st.global
; CHECK-NEXT: ret;

; No byte of a path can end its string or its line.
; CHECK: .file 1 "/src/caf\303\251 \042a\042\012\\.c"
; CHECK-NEXT: .file 2 "/usr/include/b.h"
; NEW: [[OUTER]]:
; NEW-NEXT: .b8 95,111,34,0
; NEW-NEXT: [[INNER]]:
; NEW-NEXT: .b8 105,0
; CHECK-NOT: .section

define ptx_kernel void @k(ptr addrspace(1) %p) !dbg !4 {
  %x = call i32 @outer(ptr addrspace(1) %p), !dbg !10
  store i32 %x, ptr addrspace(1) %p, !dbg !11
  ret void, !dbg !11
}

define internal i32 @outer(ptr addrspace(1) %p) alwaysinline !dbg !6 {
  %x = load i32, ptr addrspace(1) %p, !dbg !12
  %y = xor i32 %x, 5, !dbg !14
  ret i32 %y, !dbg !14
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "caf\C3\A9 \22a\22\0A\5C.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "k", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIFile(filename: "/usr/include/b.h", directory: "/src")
!6 = distinct !DISubprogram(name: "o", linkageName: "_o\22", file: !5, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = distinct !DISubprogram(name: "i", file: !5, line: 30, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 11, column: 3, scope: !4)
!11 = !DILocation(line: 12, column: 3, scope: !4)
!12 = !DILocation(line: 31, column: 7, scope: !7, inlinedAt: !13)
!13 = distinct !DILocation(line: 21, column: 5, scope: !6)
!14 = !DILocation(line: 22, column: 5, scope: !6)
