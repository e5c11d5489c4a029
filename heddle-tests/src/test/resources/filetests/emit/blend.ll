; RUN: -O2

; CHECK: ld.param.{{.32}} [[MASK:%\w+]],
; CHECK: ld.param.{{.32}} [[X:%\w+]],
; CHECK: ld.param.{{.32}} [[Y:%\w+]],
; CHECK-NEXT: xor.b32 [[DIFFERING:%\w+]], [[X]], [[Y]];
; CHECK-NEXT: and.b32 [[PICKED:%\w+]], [[DIFFERING]], [[MASK]];
; CHECK-NEXT: xor.b32 {{%\w+}}, [[PICKED]], [[Y]];
define i32 @blend(i32 %mask, i32 %x, i32 %y) {
  %not = xor i32 %mask, -1
  %clear = and i32 %y, %not
  %set = and i32 %mask, %x
  %r = or i32 %clear, %set
  ret i32 %r
}
