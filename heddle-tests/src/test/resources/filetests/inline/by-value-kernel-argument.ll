; RUN: -O2 -mcpu=sm_80 -mattr=+ptx80

define internal i32 @reads(ptr %table, i32 %i) noinline {
  %element = getelementptr i32, ptr %table, i32 %i
  %r = load i32, ptr %element
  ret i32 %r
}

define internal void @writes(ptr %table) noinline {
  store i32 0, ptr %table
  ret void
}

; CHECK-LABEL: .entry lent_to_a_reader(
; CHECK-NOT: .local
; CHECK: cvta.param
define ptx_kernel void @lent_to_a_reader(ptr byval([16 x i32]) align 4 %table, ptr %out, i32 %i) {
  %r = call i32 @reads(ptr %table, i32 %i)
  store i32 %r, ptr %out
  ret void
}

; CHECK-LABEL: .entry lent_to_a_writer(
; CHECK: .local
define ptx_kernel void @lent_to_a_writer(ptr byval([16 x i32]) align 4 %table) {
  call void @writes(ptr %table)
  ret void
}
