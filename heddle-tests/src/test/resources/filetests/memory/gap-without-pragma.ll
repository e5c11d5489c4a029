; Before PTX 8.3 nothing can tell a race checker that a part of a word is not meant to be read.
; RUN: -mcpu=sm_80 -mattr=+ptx82 --check-prefix=OLD
; RUN: -mcpu=sm_80 -mattr=+ptx83 --check-prefix=NEW

; CHECK-LABEL: three_of_four(
; OLD-NOT: {{pragma|ld.global.v2}}
; NEW: .pragma "used_bytes_mask 0xf3";
; NEW-NEXT: ld.global.v2
define i16 @three_of_four(ptr addrspace(1) %p) {
  %p2 = getelementptr i16, ptr addrspace(1) %p, i64 2
  %p3 = getelementptr i16, ptr addrspace(1) %p, i64 3
  %a = load i16, ptr addrspace(1) %p, align 8
  %c = load i16, ptr addrspace(1) %p2
  %d = load i16, ptr addrspace(1) %p3
  %product = mul i16 %a, %c
  %r = sub i16 %product, %d
  ret i16 %r
}
