; Offsets order two pointers only near their object.
; RUN: -O2

@word = addrspace(1) global i32 0

; CHECK-LABEL: wrapped(
; CHECK: setp
define i1 @wrapped() {
  %far = getelementptr i8, ptr addrspace(1) @word, i64 -4611686018427387904
  %above = icmp ugt ptr addrspace(1) %far, @word
  ret i1 %above
}
