; RUN: -mcpu=sm_80 -O0
; CHECK: atom.relaxed.sys.add.u32
define i32 @count(i64 %address) {
  %p = getelementptr i8, ptr null, i64 %address
  %old = atomicrmw add ptr %p, i32 1 monotonic
  ret i32 %old
}
