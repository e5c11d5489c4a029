; CHECK: add nuw nsw i32 %p0, -7
; CHECK: sdiv exact i32
; CHECK: or disjoint i32 {{.*}}, 256
; CHECK: trunc nuw i64
; CHECK: zext nneg i32
; CHECK: icmp ult i64 {{.*}}, -1
define i32 @integers(i32 %a, i32 %b, i64 %wide) {
  %sum = add nuw nsw i32 %a, -7
  %quotient = sdiv exact i32 %sum, %b
  %either = or disjoint i32 %quotient, u0x100
  %low = trunc nuw i64 %wide to i32
  %long = zext nneg i32 %low to i64
  %less = icmp samesign ult i64 %long, 18446744073709551615
  %chosen = select i1 %less, i32 %either, i32 3
  %fixed = freeze i32 %chosen
  ret i32 %fixed
}

; CHECK: fmul nnan contract float %p0, 0x3FD0000000000000
; CHECK: fadd half %p1, 0xH3C00
; CHECK: fsub bfloat %p2, 0xR3FC0
; CHECK: fcmp ninf ugt float {{.*}}, 0x7FF8000020000000
; CHECK: select nsz {{.*}}, float 0x36A0000000000000
define float @floats(float %x, half %h, bfloat %b) {
  %scaled = fmul contract nnan float %x, 2.500000e-01
  %negated = fneg fast float %scaled
  %small = fadd half %h, 0xH3C00
  %brain = fsub bfloat %b, 1.5
  %wide = fpext half %small to float
  %unordered = fcmp ninf ugt float %negated, 0x7FF8000020000000
  %chosen = select nsz i1 %unordered, float %wide, float 0x36A0000000000000
  ret float %chosen
}

; CHECK: [[ARRAY:%v\d+]] = insertvalue [2 x i16] {{.*}}, i16 9, 1
; CHECK: insertvalue { i8, [2 x i16] } %p2, [2 x i16] [[ARRAY]], 1
; CHECK: [[FIRST:%v\d+]] = insertelement <2 x i16> %p0
; CHECK: [[SECOND:%v\d+]] = insertelement <2 x i16> {{.*}}, i16 undef, i32 %p1
; CHECK-NEXT: extractelement <2 x i16> [[SECOND]], i32 1
; CHECK-NEXT: extractelement <2 x i16> [[FIRST]], i32 0
; CHECK-NOT: extractelement
define <4 x i16> @lanes(<2 x i16> %v, i32 %at, { i8, [2 x i16] } %s) {
  %field = extractvalue { i8, [2 x i16] } %s, 1, 0
  %changed = insertvalue { i8, [2 x i16] } %s, i16 9, 1, 1
  %known = insertelement <2 x i16> %v, i16 %field, i64 1
  %unknown = extractelement <2 x i16> %known, i32 %at
  %outside = extractelement <2 x i16> %known, i32 2
  %again = insertelement <2 x i16> splat (i16 5), i16 %outside, i32 %at
  %mixed = shufflevector <2 x i16> %known, <2 x i16> %again, <4 x i32> <i32 3, i32 poison, i32 0, i32 0>
  ret <4 x i16> %mixed
}

; CHECK: xor i128 %p0, -170141183460469231731687303715884105727
; CHECK: [[SUM:%v\d+]] = add i128 {{.*}}, -1
; CHECK: ret i128 [[SUM]]
define i128 @wide(i128 %a) {
  %1 = xor i128 %a, -170141183460469231731687303715884105727
  add i128 %1, -1
  ret i128 %2
}
