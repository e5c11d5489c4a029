; RUN: -O2

; CHECK: ld.param.{{.64}} [[MASK:%\w+]],
; CHECK: ld.param.{{.64}} [[X:%\w+]],
; CHECK: ld.param.{{.64}} [[Y:%\w+]],
; CHECK-NEXT: xor.b64 [[DIFFERING:%\w+]], [[X]], [[Y]];
; CHECK-NEXT: and.b64 [[PICKED:%\w+]], [[DIFFERING]], [[MASK]];
; CHECK-NEXT: xor.b64 {{%\w+}}, [[PICKED]], [[Y]];
define i64 @blend(i64 %mask, i64 %x, i64 %y) {
  %not = xor i64 %mask, -1
  %clear = and i64 %y, %not
  %set = and i64 %mask, %x
  %r = or i64 %clear, %set
  ret i64 %r
}
