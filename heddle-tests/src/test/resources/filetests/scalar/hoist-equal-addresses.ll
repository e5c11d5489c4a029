; RUN: -O2

; CHECK: mul.lo.s64
; CHECK-NOT: {{mul|mad}}
define void @guarded(ptr addrspace(1) %p, i64 %row, i64 %width, i1 %first, i1 %second) {
  br i1 %first, label %one, label %between
one:
  %i = mul i64 %row, %width
  store volatile i64 %i, ptr addrspace(1) %p
  br label %between
between:
  br i1 %second, label %two, label %done
two:
  %j = mul i64 %row, %width
  store volatile i64 %j, ptr addrspace(1) %p
  br label %done
done:
  ret void
}
