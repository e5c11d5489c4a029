
; Divides two limbs by one whose top bit is set, as two digits of 32 bits. The high limb must be
; below the divisor.
define internal i64 @__heddle_udiv_step(i64 %high, i64 %low, i64 %divisor) alwaysinline willreturn memory(none) {
  %third = lshr i64 %low, 32
  %upper = call i64 @__heddle_udiv_digit(i64 %high, i64 %third, i64 %divisor)
  %three = call i64 @llvm.fshl.i64(i64 %high, i64 %low, i64 32)
  %taken = mul i64 %upper, %divisor
  %rest = sub i64 %three, %taken
  %fourth = and i64 %low, 4294967295
  %lower = call i64 @__heddle_udiv_digit(i64 %rest, i64 %fourth, i64 %divisor)
  %shifted = shl i64 %upper, 32
  %quotient = or disjoint i64 %shifted, %lower
  ret i64 %quotient
}

; One digit of Knuth's algorithm D: three digits divided by two. Dividing by the first digit alone
; gives at most 2 too much, and what the second digit then takes away tells how much.
define internal i64 @__heddle_udiv_digit(i64 %two, i64 %third, i64 %divisor) alwaysinline willreturn memory(none) {
  %first = lshr i64 %divisor, 32
  %second = and i64 %divisor, 4294967295
  %guess = udiv i64 %two, %first
  %taken = mul i64 %guess, %first
  %rest = sub i64 %two, %taken
  %rest.high = shl i64 %rest, 32
  %have = or disjoint i64 %rest.high, %third
  %need = mul i64 %guess, %second
  %short = icmp ugt i64 %need, %have
  %lack = sub i64 %need, %have
  %far = icmp ugt i64 %lack, %divisor
  %excess = select i1 %far, i64 2, i64 1
  %correction = select i1 %short, i64 %excess, i64 0
  %digit = sub i64 %guess, %correction
  ret i64 %digit
}

declare i64 @llvm.fshl.i64(i64, i64, i64)
