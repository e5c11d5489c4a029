%pair = type { i8, [3 x %inner] }
%inner = type <{ i8, i32 }>

; CHECK: sext i32 %p1 to i64
; CHECK-NEXT: mul nsw i64 {{.*}}, 5
; CHECK-NEXT: getelementptr inbounds i8, ptr %p0
; CHECK-NEXT: getelementptr inbounds i8, ptr {{.*}}, i64 18
; CHECK: getelementptr i8, <2 x ptr>
; CHECK-NEXT: ptrtoint ptr {{.*}} to i64
; CHECK-NEXT: trunc i64
; CHECK-NEXT: zext i32
; CHECK-NEXT: inttoptr i64
; CHECK-NEXT: store i64 1, {{.*}}, align 8
; CHECK-NEXT: load volatile i32, {{.*}}, align 1, !invariant.load
define void @addresses(ptr %p, i32 %i, <2 x i64> %lanes) {
  %field = getelementptr inbounds %pair, ptr %p, i64 1, i32 1, i32 %i, i32 1
  %same = getelementptr nuw i32, ptr %field, i64 0
  %many = getelementptr float, ptr %same, <2 x i64> %lanes
  %number = ptrtoint ptr %same to i32
  %back = inttoptr i32 %number to ptr addrspace(1)
  store i64 1, ptr addrspace(1) %back
  %value = load volatile i32, ptr %field, align 1, !invariant.load !0
  ret void
}

; CHECK: alloca [12 x i8], align 8
; CHECK: alloca [8 x i8], align 8, addrspace(5)
; CHECK: alloca i8, i64 {{.*}}, align 4
; CHECK: alloca i8, i64 {{.*}}, align 1
define void @slots(i32 %n) {
  %fixed = alloca i16, i32 6, align 8
  %local = alloca double, addrspace(5)
  %sized = alloca float, i32 %n
  br label %later
later:
  %late = alloca i8
  ret void
}

; CHECK: load atomic i32, ptr %p0 syncscope("block") acquire
; CHECK: store atomic volatile {{.*}} syncscope("singlethread") release
; CHECK: atomicrmw uinc_wrap ptr %p0, i32 7 syncscope("device") monotonic, align 4
; CHECK: cmpxchg weak ptr %p0, i64 1, i64 2 seq_cst acquire, align 16
; CHECK: fence syncscope("cluster") acq_rel
define void @atomics(ptr %p, ptr addrspace(3) %s) {
  %a = load atomic i32, ptr %p syncscope("block") acquire, align 4
  store atomic volatile i32 %a, ptr addrspace(3) %s syncscope("singlethread") release, align 4
  %b = atomicrmw uinc_wrap ptr %p, i32 7 syncscope("device") monotonic
  %c = cmpxchg weak ptr %p, i64 1, i64 2 seq_cst acquire, align 16
  fence syncscope("cluster") acq_rel
  ret void
}

!0 = !{}
