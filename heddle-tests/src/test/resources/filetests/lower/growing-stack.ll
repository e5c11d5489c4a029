; RUN: -mcpu=sm_52

; Each trip needs memory of its own, even in a cycle with two entries.
; CHECK: stacksave.u64
; CHECK: alloca.u64
; CHECK: stackrestore.u64
define void @each_trip(i1 %first) {
  %mark = call ptr @llvm.stacksave()
  br i1 %first, label %allocate, label %ask
allocate:
  %memory = alloca i64
  call void @keep(ptr %memory)
  br label %ask
ask:
  %again = call i1 @more()
  br i1 %again, label %allocate, label %done
done:
  call void @llvm.stackrestore(ptr %mark)
  ret void
}

declare void @keep(ptr)
declare i1 @more()
