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
