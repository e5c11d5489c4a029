; An array is a reason to unroll a large loop only if it can then leave memory.
; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @leaves(
; CHECK-NOT: {{alloca|br i1}}
define i32 @leaves(i32 %x) {
entry:
  %array = alloca [64 x i32]
  br label %fill
fill:
  %i = phi i32 [ 0, %entry ], [ %next, %fill ]
  %h = phi i32 [ %x, %entry ], [ %mixed, %fill ]
  %square = mul i32 %h, %h
  %high = lshr i32 %square, 7
  %sum = add i32 %high, %x
  %low = xor i32 %sum, %h
  %mixed = mul i32 %low, %square
  %at = getelementptr i32, ptr %array, i32 %i
  store i32 %mixed, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 64
  br i1 %more, label %fill, label %use
use:
  %r = load i32, ptr %array
  ret i32 %r
}

; CHECK-LABEL: @stays(
; CHECK: phi
; CHECK: store i32
define i32 @stays(i32 %x) {
entry:
  %array = alloca [64 x i32]
  br label %fill
fill:
  %i = phi i32 [ 0, %entry ], [ %next, %fill ]
  %h = phi i32 [ %x, %entry ], [ %mixed, %fill ]
  %square = mul i32 %h, %h
  %high = lshr i32 %square, 7
  %sum = add i32 %high, %x
  %low = xor i32 %sum, %h
  %mixed = mul i32 %low, %square
  %at = getelementptr i32, ptr %array, i32 %i
  store i32 %mixed, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 64
  br i1 %more, label %fill, label %use
use:
  %j = phi i32 [ 0, %fill ], [ %r, %use ]
  %from = getelementptr i32, ptr %array, i32 %j
  %r = load i32, ptr %from
  %again = icmp ult i32 %r, 64
  br i1 %again, label %use, label %done
done:
  ret i32 %r
}
