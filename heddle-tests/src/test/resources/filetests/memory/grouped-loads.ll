; A loop's loads start together, unless one needs another or a store lies between.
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
