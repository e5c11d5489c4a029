; RUN: -mcpu=sm_75 -O3

; The slot is a copy of a table of addresses, which goes once the load is folded. Only the marker names it.
; CHECK-NOT: start
; CHECK: .section .debug_info
; CHECK-NOT: start
@start.value = private constant { i32, ptr } { i32 5, ptr @other }, align 8
@other = global i32 6

define ptx_kernel void @f(ptr %out) !dbg !4 {
  %raw = alloca ptr
  %x = alloca { i32, ptr }, align 8
  store ptr %out, ptr %raw
    #dbg_declare(ptr %x, !5, !DIExpression(), !10)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %x, ptr align 4 @start.value, i64 16, i1 false), !dbg !10
  %first = load i32, ptr %x, !dbg !11
  %place = load ptr, ptr %raw, !dbg !11
  store i32 %first, ptr %place, !dbg !11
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
