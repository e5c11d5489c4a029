; RUN: -O3 -mcpu=sm_80
; Both ways into the cycle are found dead, but each of its blocks still seems reached by the other.
; The pointer must not become its own increment.
; CHECK-NOT: ld.global
; CHECK: ret;
define void @f(ptr addrspace(1) %start, i32 %n, i1 %side) {
entry:
  %wide = zext i32 %n to i128
  %high = lshr i128 %wide, 64
  %never = icmp ne i128 %high, 0
  br i1 %never, label %fork, label %done
fork:
  br i1 %side, label %first, label %second
first:
  %p = phi ptr addrspace(1) [ %start, %fork ], [ %next, %second ]
  %old = load i32, ptr addrspace(1) %p
  store i32 %old, ptr addrspace(1) %start
  %again = load i32, ptr addrspace(1) %p
  %more = icmp ne i32 %again, 0
  br i1 %more, label %second, label %done
second:
  %q = phi ptr addrspace(1) [ %start, %fork ], [ %p, %first ]
  %next = getelementptr i32, ptr addrspace(1) %q, i32 %n
  %a = load i32, ptr addrspace(1) %next
  store i32 %n, ptr addrspace(1) %start
  %b = load i32, ptr addrspace(1) %next
  store i32 %b, ptr addrspace(1) %q
  br label %first
done:
  ret void
}
