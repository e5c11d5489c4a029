; The exact remainder, with the sign of the dividend. The significands are divided as integers.
; A template: the names in capitals stand for facts about float or double.
define $FLOAT @__heddle_frem_$FLOAT($FLOAT %x, $FLOAT %y) willreturn memory(none) {
entry:
  %x.bits = bitcast $FLOAT %x to $BITS
  %y.bits = bitcast $FLOAT %y to $BITS
  %unsigned = lshr $BITS -1, 1
  %x.size = and $BITS %x.bits, %unsigned
  %y.size = and $BITS %y.bits, %unsigned
  %x.special = icmp uge $BITS %x.size, $INFINITY
  %y.below = sub $BITS %y.size, 1
  %y.zero.or.nan = icmp uge $BITS %y.below, $INFINITY
  %invalid = or i1 %x.special, %y.zero.or.nan
  %smaller = icmp ult $BITS %x.size, %y.size
  %early = select i1 %invalid, $FLOAT 0x7FF8000000000000, $FLOAT %x
  %known = or i1 %invalid, %smaller
  br i1 %known, label %done, label %unpack

unpack:
  ; With scale = max(exponent field, 1) - 1, a number's bits are its significand plus its scale.
  %x.field = lshr $BITS %x.size, $FRACTION
  %y.field = lshr $BITS %y.size, $FRACTION
  %x.scale = call $BITS @llvm.usub.sat.$BITS($BITS %x.field, $BITS 1)
  %y.scale = call $BITS @llvm.usub.sat.$BITS($BITS %y.field, $BITS 1)
  %x.high = shl $BITS %x.scale, $FRACTION
  %y.high = shl $BITS %y.scale, $FRACTION
  %x.digits = sub $BITS %x.size, %x.high
  %y.digits = sub $BITS %y.size, %y.high
  %dividend = $WIDEN $BITS %x.digits to i64
  %divisor = $WIDEN $BITS %y.digits to i64
  %apart = sub $BITS %x.scale, %y.scale
  %distance = $WIDEN $BITS %apart to i64
  %room = sub i64 63, $FRACTION
  br label %reduce

reduce:
  %rest = phi i64 [ %dividend, %unpack ], [ %reduced, %reduce ]
  %left = phi i64 [ %distance, %unpack ], [ %later, %reduce ]
  %step = call i64 @llvm.umin.i64(i64 %left, i64 %room)
  %shifted = shl i64 %rest, %step
  %reduced = urem i64 %shifted, %divisor
  %later = sub i64 %left, %step
  %more = icmp ne i64 %later, 0
  br i1 %more, label %reduce, label %pack, !llvm.loop !0

pack:
  %zeros = call i64 @llvm.ctlz.i64(i64 %reduced, i1 false)
  %to.normal = sub i64 %zeros, %room
  %scale = $WIDEN $BITS %y.scale to i64
  %up = call i64 @llvm.umin.i64(i64 %to.normal, i64 %scale)
  %digits = shl i64 %reduced, %up
  %lower.scale = sub i64 %scale, %up
  %high = shl i64 %lower.scale, $FRACTION
  %sum = add i64 %digits, %high
  %exact = icmp eq i64 %reduced, 0
  %size.wide = select i1 %exact, i64 0, i64 %sum
  %size = $NARROW i64 %size.wide to $BITS
  %sign = xor $BITS %x.bits, %x.size
  %bits = or $BITS %size, %sign
  %late = bitcast $BITS %bits to $FLOAT
  br label %done

done:
  %result = phi $FLOAT [ %early, %entry ], [ %late, %pack ]
  ret $FLOAT %result
}

declare $BITS @llvm.usub.sat.$BITS($BITS, $BITS)
declare i64 @llvm.umin.i64(i64, i64)
declare i64 @llvm.ctlz.i64(i64, i1)

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
