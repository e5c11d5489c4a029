; A call that only reads through an argument sees the stores before it, and changes nothing.
; RUN: -O2

; CHECK-LABEL: lend(
; CHECK: st.local
; CHECK: call
; CHECK: st.local
; CHECK: call
; CHECK-NOT: ld.local
; CHECK: ret
define i32 @lend(i32 %first, i32 %second) {
  %slot = alloca i32
  store i32 %first, ptr %slot
  call void @look(ptr %slot)
  store i32 %second, ptr %slot
  call void @look(ptr %slot)
  %back = load i32, ptr %slot
  ret i32 %back
}

declare void @look(ptr readonly captures(none))
