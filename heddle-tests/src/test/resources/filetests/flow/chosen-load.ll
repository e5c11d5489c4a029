; RUN: -mcpu=sm_80

; CHECK-LABEL: either(
; CHECK-NOT: bra
; CHECK: ld.global
; CHECK-NOT: {{ld.global|bra}}
define i32 @either(ptr addrspace(1) %p, i1 %c, i64 %i, i64 %j) {
  br i1 %c, label %yes, label %no
yes:
  %first = getelementptr i32, ptr addrspace(1) %p, i64 %i
  %a = load i32, ptr addrspace(1) %first
  %low = and i32 %a, 15
  br label %join
no:
  %second = getelementptr i32, ptr addrspace(1) %p, i64 %j
  %b = load i32, ptr addrspace(1) %second
  %high = lshr i32 %b, 4
  br label %join
join:
  %r = phi i32 [%low, %yes], [%high, %no]
  ret i32 %r
}
