; ptxas guards a load with a predicate only under a single branch, and only then starts it early.
; RUN: -O2 --print-after=optimize

; CHECK-COUNT-1: br i1
; CHECK-NOT: br i1
define i32 @guarded(ptr %p, i1 %inside, i32 %k, i32 %n) {
entry:
  %thread = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br i1 %inside, label %second, label %done
second:
  %column = add i32 %k, %thread
  %fits = icmp slt i32 %column, %n
  br i1 %fits, label %read, label %done
read:
  %x = load i32, ptr %p
  br label %done
done:
  %r = phi i32 [ 0, %entry ], [ 0, %second ], [ %x, %read ]
  ret i32 %r
}
