; The difference of the first two bytes that differ, or 0.
define i32 @__heddle_memcmp(ptr %left, ptr %right, i64 %length) mustprogress willreturn memory(argmem: read) {
entry:
  %empty = icmp eq i64 %length, 0
  br i1 %empty, label %done, label %loop

loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %left.at = getelementptr i8, ptr %left, i64 %index
  %right.at = getelementptr i8, ptr %right, i64 %index
  %left.byte = load i8, ptr %left.at
  %right.byte = load i8, ptr %right.at
  %a = zext i8 %left.byte to i32
  %b = zext i8 %right.byte to i32
  %difference = sub i32 %a, %b
  %next = add i64 %index, 1
  %same = icmp eq i32 %difference, 0
  %more = icmp ne i64 %next, %length
  %again = and i1 %same, %more
  br i1 %again, label %loop, label %done

done:
  %result = phi i32 [ 0, %entry ], [ %difference, %loop ]
  ret i32 %result
}
