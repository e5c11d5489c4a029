; RUN: -mcpu=sm_80
; RUN: -mcpu=sm_80 -nvptx-short-ptr

; An assumption holds only on the paths that go through it.
; CHECK-LABEL: assumed(
; CHECK: st.b32 {{.*}}, 1;
; CHECK: st.shared.b32 {{.*}}+4], 2;
; CHECK: st.b32 {{.*}}+8], 3;
define void @assumed(ptr %p, i1 %known) {
  store i32 1, ptr %p
  br i1 %known, label %shared, label %done
shared:
  %test = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  call void @llvm.assume(i1 %test)
  %second = getelementptr i32, ptr %p, i64 1
  store i32 2, ptr %second
  br label %done
done:
  %third = getelementptr i32, ptr %p, i64 2
  store i32 3, ptr %third
  ret void
}
