; A sum that may wrap gives up its constant only where the array is known to be small.
; RUN: -O2

@grid = addrspace(1) global [1024 x i32] zeroinitializer
@replaceable = weak addrspace(1) global [1024 x i32] zeroinitializer

; The index -1 reaches the first element, so it is extended with its sign.
; CHECK-LABEL: known_size(
; CHECK: mul.wide.s32
; CHECK: ld.global.{{.*}}+4];
define i32 @known_size(i32 %i) {
  %index = add i32 %i, 1
  %wide = zext i32 %index to i64
  %at = getelementptr inbounds i32, ptr addrspace(1) @grid, i64 %wide
  %r = load i32, ptr addrspace(1) %at
  ret i32 %r
}

; CHECK-LABEL: linker_chooses(
; CHECK: add.s32
; CHECK: mul.wide.u32
define i32 @linker_chooses(i32 %i) {
  %index = add i32 %i, 1
  %wide = zext i32 %index to i64
  %at = getelementptr inbounds i32, ptr addrspace(1) @replaceable, i64 %wide
  %r = load i32, ptr addrspace(1) %at
  ret i32 %r
}
