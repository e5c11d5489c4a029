; The parts of a long vector are changed in place only where nothing else reads them.
; RUN: -mcpu=sm_80 -O0

; The edges of the old phi must not be added to the product.
; CHECK: mul.lo.s32 [[PRODUCT:%r\d+]], [[X:%r\d+]], [[X]];
; CHECK: st.global.b32 {{.*}}, [[PRODUCT]];
define void @fill(ptr addrspace(1) %out, i32 %x, i1 %again) {
entry:
  %first = insertvalue [300 x i32] undef, i32 11, 0
  br label %loop

loop:
  %old = phi [300 x i32] [ %first, %entry ], [ %new, %loop ]
  %square = mul i32 %x, %x
  %new = insertvalue [300 x i32] %old, i32 %square, 0
  br i1 %again, label %loop, label %done

done:
  %last = extractvalue [300 x i32] %new, 0
  store i32 %last, ptr addrspace(1) %out
  ret void
}
