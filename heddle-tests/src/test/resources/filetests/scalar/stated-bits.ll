; RUN: -mcpu=sm_90 --optimized-input=false --check-prefix=RAW
; RUN: -mcpu=sm_90 --optimized-input

; CHECK-LABEL: ranges(
; CHECK: rem.u32
define i64 @ranges(ptr %p, i64 range(i64 1, 1000) %n) {
  %x = load i64, ptr %p, !range !{i64 0, i64 70000}
  %r = srem i64 %x, %n
  ret i64 %r
}

; The load without a range must not inherit the other's.
; CHECK-LABEL: merged_range(
; CHECK: shr.u32
define i32 @merged_range(ptr %p, ptr %q) {
  %promised = load i32, ptr %p, !range !{i32 0, i32 4}
  %plain = load i32, ptr %p
  store i32 %promised, ptr %q
  %high = lshr i32 %plain, 16
  ret i32 %high
}

; CHECK-LABEL: assumed(
; CHECK-NOT: setp
; CHECK: rcp.approx.ftz.f32
define i64 @assumed(i64 %a, i64 %b) {
  %small = icmp ult i64 %a, 5000
  %narrow = icmp ult i64 %b, 100
  %both = and i1 %small, %narrow
  call void @llvm.assume(i1 %both)
  %q = sdiv i64 %a, %b
  %large = icmp ugt i64 %a, 6000
  %r = select i1 %large, i64 0, i64 %q
  ret i64 %r
}

declare void @may_exit()

; The first store runs whether or not the assumption is reached.
; CHECK-LABEL: assumed_later(
; CHECK: shr.u32
define void @assumed_later(i32 %a, ptr %p) {
  %high = lshr i32 %a, 16
  store i32 %high, ptr %p
  call void @may_exit()
  %small = icmp ult i32 %a, 10
  call void @llvm.assume(i1 %small)
  ret void
}

; CHECK-LABEL: aligned_in_one_arm(
; CHECK: st.v2
; CHECK-NOT: st.v2
define void @aligned_in_one_arm(ptr %p, i1 %known, i32 %x) {
  %second = getelementptr i32, ptr %p, i64 1
  br i1 %known, label %aligned, label %other
aligned:
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p), "align"(ptr %p, i64 8)]
  store i32 %x, ptr %p
  store i32 1, ptr %second
  ret void
other:
  store i32 2, ptr %second
  store i32 3, ptr %p
  ret void
}

; CHECK-LABEL: assumption_about_slot(
; RAW-NOT: .local
define i32 @assumption_about_slot(i32 %x) {
  %slot = alloca i32, align 16
  call void @llvm.assume(i1 true) ["align"(ptr %slot, i64 16)]
  store i32 %x, ptr %slot
  %y = load i32, ptr %slot
  %z = tail call i32 @llvm.abs.i32(i32 %y, i1 false)
  ret i32 %z
}

; CHECK-LABEL: required_sizes(
; CHECK-NOT: {{%(n?tid|cluster)}}
; CHECK: st.global.b32 {{.*}}, 576;
define ptx_kernel void @required_sizes(ptr %p) "nvvm.reqntid"="32,3" "nvvm.cluster_dim"="2,3" {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %y = call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  %z = call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.cluster.nctarank()
  %threads = mul i32 %x, %y
  %all = mul i32 %threads, %blocks
  %sum = add i32 %all, %z
  store i32 %sum, ptr %p
  ret void
}

; CHECK-LABEL: halving_divisor(
; CHECK-NOT: {{div|rem}}.
define void @halving_divisor(ptr %p, i32 %x) {
entry:
  %positive = and i32 %x, 65535
  br label %loop
loop:
  %width = phi i32 [1024, %entry], [%half, %loop]
  %rest = srem i32 %positive, %width
  %quotient = udiv i32 %x, %width
  store volatile i32 %rest, ptr %p
  store volatile i32 %quotient, ptr %p
  %half = lshr i32 %width, 1
  %more = icmp ugt i32 %half, %x
  br i1 %more, label %loop, label %done
done:
  ret void
}
