; CHECK: @text = {{.*}} c"a\0A\5C"
@text = constant [4 x i8] c"a\0A\\\00"
; CHECK: @numbers = {{.*}} c"\01\00\FE\FF"
@numbers = addrspace(4) constant [3 x i16] [i16 1, i16 -2, i16 0]
; CHECK: @holes = {{.*}} c"\00\00\00\00\00\00\00\80"
@holes = global [2 x float] [float undef, float -0.0]
; CHECK: @padded = {{.*}} c"\01\00\00\00\02\00\00\00\03\04"
@padded = global { i8, i32, <{ i8, i16 }> } { i8 1, i32 2, <{ i8, i16 }> <{ i8 3, i16 4 }> }
; CHECK: @bits = {{.*}} c"\05\02"
@bits = global <10 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 1>
; CHECK: @odd = global i72 -2,
@odd = global i72 -2
; CHECK: @quad = global fp128 0xL00000000000000013FFF000000000000,
@quad = global fp128 0xL00000000000000013FFF000000000000
; CHECK: @pointers = {{.*}} addrspacecast {{.*}} @numbers, i64 2) {{.*}} @use {{.*}} c"\FF"
@pointers = addrspace(1) global [3 x ptr] [
  ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(4) @numbers to ptr), i64 2),
  ptr @use,
  ptr inttoptr (i64 255 to ptr)]
; CHECK: @own = {{.*}} @own, i64 4)
@own = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) @own to i64), i64 4)
; CHECK: @distance = global i64 3,
@distance = global i64 sub (i64 ptrtoint (ptr getelementptr inbounds ([4 x i8], ptr @text, i64 0, i64 3) to i64), i64 ptrtoint (ptr @text to i64))

; CHECK: addrspacecast ptr addrspace(1) @own to ptr
; CHECK: getelementptr inbounds i8, ptr @text, i64 1
define void @use(ptr %p) {
  store { ptr, <2 x i8> } { ptr addrspacecast (ptr addrspace(1) @own to ptr), <2 x i8> <i8 1, i8 2> }, ptr %p
  store i32 ptrtoint (ptr getelementptr inbounds inrange(0, 1) (i8, ptr @text, i64 1) to i32), ptr %p
  ret void
}
