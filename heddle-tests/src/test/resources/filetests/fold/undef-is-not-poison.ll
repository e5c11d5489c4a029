; A value that may be poison cannot stand for undef: the mask below must stay.
; RUN: -O2

; CHECK-LABEL: by_select(
; CHECK: add.s32
; CHECK: and.b32 {{.*}}2147483647
define i32 @by_select(i32 %x, i1 %c) {
  %half = lshr i32 %x, 1
  %sum = add nsw i32 %half, 9
  %word = select i1 %c, i32 undef, i32 %sum
  %field = and i32 %word, 2147483647
  ret i32 %field
}

; CHECK-LABEL: by_phi(
; CHECK: add.s32
; CHECK: and.b32 {{.*}}2147483647
define i32 @by_phi(i32 %x, i1 %c) {
entry:
  %half = lshr i32 %x, 1
  %sum = add nsw i32 %half, 9
  br i1 %c, label %set, label %join
set:
  call void @work()
  br label %join
join:
  %word = phi i32 [ undef, %entry ], [ %sum, %set ]
  %field = and i32 %word, 2147483647
  ret i32 %field
}

declare void @work()

define internal void @forget(ptr %p) {
  store i32 undef, ptr %p
  ret void
}

; CHECK-LABEL: by_store(
; CHECK: st.param.b32 {{.*}}, 0;
define i32 @by_store(ptr %p, i32 %x) {
  %half = lshr i32 %x, 1
  %sum = add nsw i32 %half, 9
  store i32 %sum, ptr %p
  call void @forget(ptr %p)
  %word = load i32, ptr %p
  %field = and i32 %word, 2147483647
  ret i32 %field
}
