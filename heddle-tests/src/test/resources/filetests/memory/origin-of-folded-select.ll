; Once a select has folded, what was derived from it points into the arm that was chosen.
; RUN: -O2

; CHECK-LABEL: scatter(
; CHECK: st.local
; CHECK: st.local
; CHECK: ld.local
define i32 @scatter(ptr %weights, ptr %other, i64 %k, i1 %local) {
entry:
  %buffer = alloca [16 x i32]
  %middle = getelementptr i8, ptr %buffer, i64 32
  %first = load i32, ptr %weights
  br i1 %local, label %enter, label %skip
enter:
  br label %again
again:
  %total = phi i32 [ %first, %enter ], [ %sum, %again ]
  %weight = load i32, ptr %weights
  %target = select i1 %local, ptr %middle, ptr %other
  %place = getelementptr i32, ptr %target, i64 %k
  store i32 %weight, ptr %middle
  store i32 %total, ptr %place
  %seen = load i32, ptr %middle
  %sum = add i32 %total, %seen
  %small = icmp ult i32 %sum, 1000
  br i1 %small, label %again, label %skip
skip:
  %result = phi i32 [ 0, %entry ], [ %sum, %again ]
  ret i32 %result
}
