; RUN: -O2

; CHECK-LABEL: rows(
; CHECK: mul.wide.s32 [[STRIDE:%\w+]], {{%\w+}}, 4;
; CHECK: ld.global.{{.32}} {{%\w+}}, {{\[}}[[FIRST:%\w+]]]
; CHECK-NEXT: add.s64 {{%\w+}}, [[FIRST]], [[STRIDE]];
define void @rows(ptr addrspace(1) %p, i32 %n, i32 %column) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %k, %n
  %i = add nsw i32 %row, %column
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %next = load i32, ptr addrspace(1) %a
  %k1 = add nsw i32 %k, 1
  %row1 = mul nsw i32 %k1, %n
  %j = add nsw i32 %row1, %column
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 1, ptr addrspace(1) %b
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; An index that may wrap is widened by itself.
; CHECK-LABEL: wrapping(
; CHECK: ld.global
; CHECK-NEXT: add.s32
; CHECK-NEXT: mul.wide.s32
define void @wrapping(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %next = load i32, ptr addrspace(1) %a
  %j = add i32 %i, %n
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 1, ptr addrspace(1) %b
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}
