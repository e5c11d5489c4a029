; RUN: -mcpu=sm_80

@table = addrspace(1) global [8 x i32] zeroinitializer
@generic = global i32 0

; CHECK-LABEL: ) offset(
; CHECK: ld.global.s8 %rd{{\d+}}, [table+13];
define i64 @offset() {
  %byte = load i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 13)
  %wide = sext i8 %byte to i64
  ret i64 %wide
}

; CHECK-LABEL: ) generic_address(
; CHECK: cvta.global.u64 %rd{{\d+}}, generic;
define ptr @generic_address() {
  ret ptr @generic
}

; CHECK-LABEL: .func truncating(
; CHECK: ld.param.b64 [[WIDE:%rd\d+]], [truncating_param_1];
; CHECK: st.b16 [%rd{{\d+}}+-2], [[WIDE]];
define void @truncating(ptr %p, i64 %wide) {
  %before = getelementptr i8, ptr %p, i64 -2
  %narrow = trunc i64 %wide to i16
  store i16 %narrow, ptr %before
  ret void
}

; CHECK-LABEL: ) unchanging(
; CHECK: ld.global.nc.b32
define i32 @unchanging(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p, !invariant.load !{}
  ret i32 %v
}

; CHECK-LABEL: ) index(
; CHECK: mul.wide.s32 %rd{{\d+}}, %r{{\d+}}, 8;
define ptr @index(ptr %p, i32 %i) {
  %element = getelementptr double, ptr %p, i32 %i
  ret ptr %element
}

; Neither kind of mul.wide takes one signed and one unsigned operand.
; CHECK-LABEL: ) mixed_signs(
; CHECK: mul.lo.s64
define i64 @mixed_signs(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  ret i64 %product
}

; CHECK-LABEL: ) upper_half(
; CHECK: mul.hi.u32
define i32 @upper_half(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  %upper = lshr i64 %product, 32
  %r = trunc i64 %upper to i32
  ret i32 %r
}

; CHECK-LABEL: ) rotate(
; CHECK: shf.l.wrap.b32 %r{{\d+}}, [[X:%r\d+]], [[X]], 7;
define i32 @rotate(i32 %x) {
  %high = shl i32 %x, 7
  %low = lshr i32 %x, 25
  %r = or i32 %high, %low
  ret i32 %r
}

; 0x7250
; CHECK-LABEL: ) shuffle(
; CHECK: prmt.b32 %r{{\d+}}, %r{{\d+}}, %r{{\d+}}, 29264;
define <4 x i8> @shuffle(<4 x i8> %a, <4 x i8> %b) {
  %r = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  ret <4 x i8> %r
}

; CHECK-LABEL: ) field(
; CHECK: bfe.u32 %r{{\d+}}, %r{{\d+}}, 5, 3;
define i32 @field(i32 %x) {
  %shifted = lshr i32 %x, 5
  %r = and i32 %shifted, 7
  ret i32 %r
}

; 0x7632
; CHECK-LABEL: ) halves(
; CHECK: prmt.b32 %r{{\d+}}, %r{{\d+}}, %r{{\d+}}, 30258;
define i32 @halves(i32 %x, i32 %y) {
  %low = lshr i32 %x, 16
  %high = and i32 %y, -65536
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: ) funnel(
; CHECK: shf.r.wrap.b32
define i32 @funnel(i32 %x, i32 %y, i32 %n) {
  %rest = sub i32 32, %n
  %high = shl i32 %x, %rest
  %low = lshr i32 %y, %n
  %r = add i32 %high, %low
  ret i32 %r
}
