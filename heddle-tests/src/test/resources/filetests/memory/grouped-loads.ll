; A loop's loads start together, unless one needs another or a store may change it.
; RUN: -O2

; CHECK-LABEL: sum(
; CHECK: ld.global.b32
; CHECK-NEXT: ld.global.b32 {{%\w+}}, [{{%\w+}}+8]
; CHECK-NEXT: mul.lo
; CHECK: ld.global.b32
; CHECK: st.global
; CHECK: ld.global.b32 {{%\w+}}, [{{%\w+}}+16]
define void @sum(ptr addrspace(1) %p, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %a = load i32, ptr addrspace(1) %p
  %square = mul i32 %a, %a
  %chosen = getelementptr i32, ptr addrspace(1) %p, i32 %square
  %b = load i32, ptr addrspace(1) %chosen
  %p2 = getelementptr i32, ptr addrspace(1) %p, i64 2
  %c = load i32, ptr addrspace(1) %p2
  %total = xor i32 %b, %c
  store i32 %total, ptr addrspace(1) %out
  %p4 = getelementptr i32, ptr addrspace(1) %p, i64 4
  %d = load i32, ptr addrspace(1) %p4
  %more = icmp ne i32 %d, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: past_a_store(
; CHECK-COUNT-2: ld.global
; CHECK: st.global
define void @past_a_store(ptr addrspace(1) %p, ptr addrspace(1) %table) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %a = load i32, ptr addrspace(1) %at
  store i32 %a, ptr addrspace(1) %p
  %link = getelementptr i32, ptr addrspace(1) %table, i32 %i
  %next = load i32, ptr addrspace(1) %link, !invariant.load !{}
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The division hides the load's latency.
; CHECK-LABEL: before_other_work(
; CHECK: ld.global
; CHECK: div.u32
define void @before_other_work(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = udiv i32 %i, %n
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %next = load i32, ptr addrspace(1) %at
  store i32 %row, ptr addrspace(1) %p
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Of the loads after the test, one is guarded, one needs the arm's result, and one may be changed.
; CHECK-LABEL: past_a_branch(
; CHECK: ld.global.nc.b32 {{%\w+}}, [{{%\w+}}+64]
; CHECK: bra
; CHECK: ld.global.nc.b32 {{%\w+}}, [{{%\w+}}+32]
; CHECK: st.global
; CHECK: ld.global.nc.b32 {{%\w+}}, [{{%\w+}}+96]
; CHECK: ld.global.b32 {{%\w+}}, [{{%\w+}}+128]
define void @past_a_branch(ptr addrspace(1) %p, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %p, %entry ], [ %next, %join ]
  %a = load i32, ptr addrspace(1) %at
  %odd = trunc i32 %a to i1
  br i1 %odd, label %arm, label %join
arm:
  %guarded = getelementptr i8, ptr addrspace(1) %at, i64 32
  %b = load i32, ptr addrspace(1) %guarded, !invariant.load !{}
  store i32 %b, ptr addrspace(1) %out
  br label %join
join:
  %chosen = phi ptr addrspace(1) [ %out, %arm ], [ %at, %loop ]
  %dependent = getelementptr i8, ptr addrspace(1) %chosen, i64 96
  %c = load i32, ptr addrspace(1) %dependent, !invariant.load !{}
  %free = getelementptr i8, ptr addrspace(1) %at, i64 64
  %d = load i32, ptr addrspace(1) %free, !invariant.load !{}
  %changed = getelementptr i8, ptr addrspace(1) %at, i64 128
  %e = load i32, ptr addrspace(1) %changed
  %step = xor i32 %c, %d
  %next = getelementptr i8, ptr addrspace(1) %at, i32 %step
  %more = icmp ne i32 %e, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}
