; RUN: -mcpu=sm_75

; CHECK: st.param.v4.b32 [func_retval0], {1, 3, 5, 2};
; CHECK: st.param.v2.b32 [func_retval0+16], {4, 6};
define <6 x i32> @woven() {
  %r = call <6 x i32> @llvm.vector.interleave3(<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 4>, <2 x i32> <i32 5, i32 6>)
  ret <6 x i32> %r
}

; CHECK: st.param.v2.b32 [func_retval0], {2, 5};
define <2 x i32> @second_strand() {
  %all = call { <2 x i32>, <2 x i32>, <2 x i32> } @llvm.vector.deinterleave3(<6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>)
  %r = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %all, 1
  ret <2 x i32> %r
}
