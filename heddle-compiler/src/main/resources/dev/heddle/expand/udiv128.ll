; Unsigned 128-bit division from 64-bit divisions, with no loop.
define i128 @__heddle_udiv_i128(i128 %n, i128 %d) willreturn memory(none) {
entry:
  %n.low = trunc i128 %n to i64
  %d.low = trunc i128 %d to i64
  %n.top = lshr i128 %n, 64
  %d.top = lshr i128 %d, 64
  %n.high = trunc i128 %n.top to i64
  %d.high = trunc i128 %d.top to i64
  %narrow = icmp eq i64 %d.high, 0
  br i1 %narrow, label %by.limb, label %by.two.limbs

by.limb:
  %small = icmp eq i64 %n.high, 0
  br i1 %small, label %limb.by.limb, label %two.limbs.by.limb

limb.by.limb:
  %q.small = udiv i64 %n.low, %d.low
  br label %done

two.limbs.by.limb:
  %q.high = udiv i64 %n.high, %d.low
  %taken = mul i64 %q.high, %d.low
  %carried = sub i64 %n.high, %taken
  %up = call i64 @llvm.ctlz.i64(i64 %d.low, i1 true)
  %d.normal = shl i64 %d.low, %up
  %n.normal.high = call i64 @llvm.fshl.i64(i64 %carried, i64 %n.low, i64 %up)
  %n.normal.low = shl i64 %n.low, %up
  br label %step

by.two.limbs:
  %long = icmp ugt i64 %d.high, 4294967295
  br i1 %long, label %by.high.limb, label %by.leading.bits

by.high.limb:
  ; The quotient has at most 32 bits, so the high limbs give it or one more.
  %rough = udiv i64 %n.high, %d.high
  br label %correct

by.leading.bits:
  ; So do the leading 64 bits of the divisor. Halving the dividend keeps the step in range.
  %zeros = call i64 @llvm.ctlz.i64(i64 %d.high, i1 true)
  %d.leading = call i64 @llvm.fshl.i64(i64 %d.high, i64 %d.low, i64 %zeros)
  %n.half.high = lshr i64 %n.high, 1
  %n.half.low = call i64 @llvm.fshl.i64(i64 %n.high, i64 %n.low, i64 63)
  %down = sub i64 63, %zeros
  br label %step

step:
  %high = phi i64 [ %n.normal.high, %two.limbs.by.limb ], [ %n.half.high, %by.leading.bits ]
  %low = phi i64 [ %n.normal.low, %two.limbs.by.limb ], [ %n.half.low, %by.leading.bits ]
  %divisor = phi i64 [ %d.normal, %two.limbs.by.limb ], [ %d.leading, %by.leading.bits ]
  %other = phi i64 [ %q.high, %two.limbs.by.limb ], [ %down, %by.leading.bits ]
  %q.step = call i64 @__heddle_udiv_step(i64 %high, i64 %low, i64 %divisor)
  br i1 %narrow, label %done, label %scale

scale:
  %scaled = lshr i64 %q.step, %other
  br label %correct

correct:
  %estimate = phi i64 [ %rough, %by.high.limb ], [ %scaled, %scale ]
  %below = call i64 @llvm.usub.sat.i64(i64 %estimate, i64 1)
  %below.wide = zext i64 %below to i128
  %product = mul i128 %below.wide, %d
  %rest = sub i128 %n, %product
  %fits = icmp uge i128 %rest, %d
  %more = zext i1 %fits to i64
  %q.corrected = add i64 %below, %more
  br label %done

done:
  %result.low = phi i64 [ %q.small, %limb.by.limb ], [ %q.step, %step ], [ %q.corrected, %correct ]
  %result.high = phi i64 [ 0, %limb.by.limb ], [ %other, %step ], [ 0, %correct ]
  %low.wide = zext i64 %result.low to i128
  %high.wide = zext i64 %result.high to i128
  %high.placed = shl i128 %high.wide, 64
  %result = or disjoint i128 %high.placed, %low.wide
  ret i128 %result
}

declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.usub.sat.i64(i64, i64)
