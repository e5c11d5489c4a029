; RUN: -mcpu=sm_80

; Both tests become one, since the second field is read before the first test.
; CHECK-LABEL: bounds(
; CHECK: {{and|or}}.pred
define ptx_kernel void @bounds(ptr byval({i32, i32}) align 4 %size, i32 %x, i32 %y, ptr %out) {
  %width = load i32, ptr %size
  %inside = icmp slt i32 %x, %width
  br i1 %inside, label %second, label %done
second:
  %field = getelementptr i32, ptr %size, i64 1
  %height = load i32, ptr %field
  %below = icmp slt i32 %y, %height
  br i1 %below, label %write, label %done
write:
  store i32 1, ptr %out
  br label %done
done:
  ret void
}

declare void @change(ptr)

; CHECK-LABEL: changed(
; CHECK: call
; CHECK: ld.local
define ptx_kernel void @changed(ptr byval(i32) align 4 %n, i1 %reads, ptr %out) {
  call void @change(ptr %n)
  br i1 %reads, label %read, label %done
read:
  %now = load i32, ptr %n
  store i32 %now, ptr %out
  br label %done
done:
  ret void
}

; Nothing writes a restricted table, so a barrier does not keep its load in the loop.
; CHECK-LABEL: table(
; CHECK: ld.global.nc
; CHECK: $L{{.*}}:
; CHECK-NOT: ld.global
define ptx_kernel void @table(ptr noalias %table, ptr %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %step = load i32, ptr %table
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  store i32 %i, ptr %out
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: copied(
; CHECK: ld.global.nc.b16
define ptx_kernel void @copied(ptr noalias %table, ptr %out) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %out, ptr align 2 %table, i64 2, i1 false)
  ret void
}
