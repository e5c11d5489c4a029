declare i32 @print(ptr, ...)
declare signext i8 @take(ptr byval({ i32, double }) align 16, i16 zeroext)

; CHECK: call i32 (ptr, ...) @print(ptr %p0, double
; CHECK: call signext i8 @take(ptr byval({ i32, double }) align 16 %p0, i16 zeroext 2) willreturn memory(argmem: read)
; CHECK: call void %p1({ i32 } alignstack(8) zeroinitializer)
; CHECK: asm sideeffect "mov.u32 $0, \22x\22;", "=r,r"({{.*}}) convergent
; CHECK: va_arg ptr %p0, i32
define i32 @functions(ptr %p, ptr %f) {
  %a = tail call i32 (ptr, ...) @print(ptr %p, double 1.0)
  %b = call signext i8 @take(ptr byval({ i32, double }) align 16 %p, i16 zeroext 2) #0
  call void %f({ i32 } zeroinitializer), !callalign !0
  %c = call i32 asm sideeffect "mov.u32 $0, \22x\22;", "=r,r"(i32 %a) convergent
  %d = va_arg ptr %p, i32
  ret i32 %c
}

; CHECK: @llvm.lifetime.start
; CHECK-NEXT: ptrtoint ptr %p0 to i64
; CHECK-NEXT: and i64 {{.*}}, 7
; CHECK-NEXT: icmp eq
; CHECK-NEXT: @llvm.assume(i1 %v
; CHECK-NEXT: @llvm.assume(i1 true)
; CHECK-NEXT: @llvm.ctlz.i32(i32 %p1, i1 true)
; CHECK-NEXT: @llvm.memcpy.p0.p0.i32(ptr align 8 {{.*}}, ptr align 2 %p0, {{.*}}, i1 true)
; CHECK-NEXT: @llvm.masked.load.v2i32.p0(ptr {{.*}}%p0, <2 x i1> %p3, <2 x i32> undef)
; CHECK-NEXT: @llvm.fmuladd.f32
; CHECK-NEXT: @llvm.roundeven.f32
; CHECK-NEXT: afn float @llvm.sin.f32
; CHECK-NEXT: constrained.fcmp.f32!olt!fpexcept.ignore
; CHECK-NEXT: @llvm.nvvm.read.ptx.sreg.tid.x
define float @intrinsics(ptr %p, i32 %n, float %x, <2 x i1> %mask) {
  %slot = alloca i64
  call void @llvm.lifetime.start.p0(i64 8, ptr %slot)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8) ]
  %likely = call i32 @llvm.expect.i32(i32 %n, i32 1)
  %zeros = call i32 @llvm.ctlz.i32(i32 %likely, i1 true)
  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %slot, ptr align 2 %p, i32 %zeros, i1 true)
  %some = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 8, <2 x i1> %mask, <2 x i32> poison)
  %fused = call float @llvm.fmuladd.f32(float %x, float %x, float 1.0)
  %near = call float @llvm.nearbyint.f32(float %fused)
  %sine = call afn float @llvm.sin.f32(float %near)
  %less = call i1 @llvm.experimental.constrained.fcmp.f32(float %x, float %sine, metadata !"olt", metadata !"fpexcept.ignore") strictfp
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret float %sine
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)

attributes #0 = { nounwind willreturn memory(argmem: read) "unknown"="ignored" }
!0 = !{i32 65544}
