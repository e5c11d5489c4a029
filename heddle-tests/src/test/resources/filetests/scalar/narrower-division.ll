; RUN: -O2

; CHECK-LABEL: wide(
; CHECK: or.b64
; CHECK: bra
; CHECK: div.{{u32|s64}}
; CHECK: div.{{u32|s64}}
; CHECK-NOT: {{div|rem}}.
; CHECK: ret;
define i64 @wide(i64 %a, i64 %b) {
  %q = sdiv i64 %a, %b
  %r = srem i64 %a, %b
  %both = xor i64 %q, %r
  ret i64 %both
}

; CHECK-LABEL: small(
; CHECK: rcp.approx.ftz.f32
; CHECK-NOT: div.
; CHECK: ret;
define i32 @small(i32 %x, i32 %b) {
  %a = and i32 %x, 1023
  %q = sdiv i32 %a, %b
  ret i32 %q
}

; CHECK-LABEL: too_large(
; CHECK: div.u32
define i32 @too_large(i32 %x, i32 %b) {
  %a = and i32 %x, 1048575
  %q = udiv i32 %a, %b
  ret i32 %q
}
