; Unsigned division of three or more limbs. A template, for any WIDTH. Each round divides the
; leading bits of the remainder by those of the divisor, and so gains about 60 bits of quotient.
define i$WIDTH @__heddle_udiv_i$WIDTH(i$WIDTH %n, i$WIDTH %d) willreturn memory(none) {
entry:
  %d.zeros = call i$WIDTH @llvm.ctlz.i$WIDTH(i$WIDTH %d, i1 false)
  %d.normal = shl i$WIDTH %d, %d.zeros
  %to.limb = sub i32 $WIDTH, 64
  %to.limb.wide = zext i32 %to.limb to i$WIDTH
  %d.top = lshr i$WIDTH %d.normal, %to.limb.wide
  %d.leading = trunc i$WIDTH %d.top to i64
  %d.shift = trunc i$WIDTH %d.zeros to i32
  ; Division by zero is undefined, but should not hang the GPU.
  %defined = icmp ne i$WIDTH %d, 0
  br label %test

test:
  %rest = phi i$WIDTH [ %n, %entry ], [ %next.rest, %round ]
  %quotient = phi i$WIDTH [ 0, %entry ], [ %next.quotient, %round ]
  %fits = icmp uge i$WIDTH %rest, %d
  %again = and i1 %fits, %defined
  br i1 %again, label %round, label %done

round:
  %zeros = call i$WIDTH @llvm.ctlz.i$WIDTH(i$WIDTH %rest, i1 true)
  %normal = shl i$WIDTH %rest, %zeros
  %to.two.limbs = sub i32 $WIDTH, 127
  %to.two.limbs.wide = zext i32 %to.two.limbs to i$WIDTH
  %top = lshr i$WIDTH %normal, %to.two.limbs.wide
  %low = trunc i$WIDTH %top to i64
  %top.high = lshr i$WIDTH %top, 64
  %high = trunc i$WIDTH %top.high to i64
  %estimate = call i64 @__heddle_udiv_step(i64 %high, i64 %low, i64 %d.leading)
  ; The bits of the divisor that were left out make the estimate less than 2 too large.
  %safe = sub i64 %estimate, 2
  %shift = trunc i$WIDTH %zeros to i32
  %apart = sub i32 %d.shift, %shift
  %down = call i32 @llvm.usub.sat.i32(i32 63, i32 %apart)
  %up = call i32 @llvm.usub.sat.i32(i32 %apart, i32 63)
  %down.wide = zext i32 %down to i64
  %whole = lshr i64 %safe, %down.wide
  %digit = call i64 @llvm.umax.i64(i64 %whole, i64 1)
  %digit.wide = zext i64 %digit to i$WIDTH
  %up.wide = zext i32 %up to i$WIDTH
  %part = shl i$WIDTH %digit.wide, %up.wide
  %next.quotient = add i$WIDTH %quotient, %part
  %product = mul i$WIDTH %d, %digit.wide
  %taken = shl i$WIDTH %product, %up.wide
  %next.rest = sub i$WIDTH %rest, %taken
  br label %test

done:
  ret i$WIDTH %quotient
}

declare i$WIDTH @llvm.ctlz.i$WIDTH(i$WIDTH, i1)
declare i32 @llvm.usub.sat.i32(i32, i32)
declare i64 @llvm.umax.i64(i64, i64)
