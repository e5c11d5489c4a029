; A load that the loop may never reach leaves it only if it cannot fault.
; RUN: -O2

@packed = addrspace(1) externally_initialized constant [4 x i32] zeroinitializer, align 1
@table = addrspace(1) externally_initialized constant [4 x i32] zeroinitializer, align 4

; CHECK-LABEL: misaligned(
; CHECK: bra
; CHECK: ld.global
define void @misaligned(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %wanted = call i1 @wants(i32 %i)
  br i1 %wanted, label %read, label %latch
read:
  %word = load i32, ptr addrspace(1) @packed, align 4
  call void @take(i32 %word)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: far_away(
; CHECK: bra
; CHECK: ld.global
define void @far_away(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %wanted = call i1 @wants(i32 %i)
  br i1 %wanted, label %read, label %latch
read:
  %word = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 9223372036854775804), align 4
  call void @take(i32 %word)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: other_space(
; CHECK: bra
; CHECK: ld.shared
define void @other_space(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %wanted = call i1 @wants(i32 %i)
  br i1 %wanted, label %read, label %latch
read:
  %word = load i32, ptr addrspace(3) addrspacecast (ptr addrspacecast (ptr addrspace(1) @table to ptr) to ptr addrspace(3)), align 4
  call void @take(i32 %word)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare i1 @wants(i32)
declare void @take(i32)
