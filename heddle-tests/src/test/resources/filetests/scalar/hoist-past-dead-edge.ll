; RUN: -O3 -mcpu=sm_80
; The branch folds only in the last walk, once the wide comparison is split. The join then uses the
; load of an arm, and what both compute from that load must not move above it.
; CHECK: ld.volatile.global.b32 [[X:%r[0-9]+]]
; CHECK: xor.b32 {{.*}}[[X]], 77
define void @f(ptr addrspace(1) %p, i32 %n) {
  %wide = zext i32 %n to i128
  %high = lshr i128 %wide, 64
  %small = icmp eq i128 %high, 0
  br i1 %small, label %left, label %right
left:
  %a = load volatile i32, ptr addrspace(1) %p
  %first = xor i32 %a, 77
  store volatile i32 %first, ptr addrspace(1) %p
  br label %join
right:
  %b = load volatile i32, ptr addrspace(1) %p
  br label %join
join:
  %x = phi i32 [ %a, %left ], [ %b, %right ]
  %second = xor i32 %x, 77
  store volatile i32 %second, ptr addrspace(1) %p
  ret void
}
