; RUN: -O3 -mcpu=sm_80
; The loop at %inner is entered from %side, which is ordered after the loop's own latch.
; Both cycles count down one register, so nothing is copied.
; CHECK-NOT: mov.b32
; CHECK: st.volatile.global
; CHECK-NOT: mov.b32
; CHECK: ret;
define ptx_kernel void @k(ptr %out, i1 %first, i1 %stay, i32 %n) {
  %fuel = alloca i32
  store i32 %n, ptr %fuel
  br i1 %first, label %side, label %inner
side:
  %a = load i32, ptr %fuel
  %b = add i32 %a, -1
  store i32 %b, ptr %fuel
  %more = icmp sgt i32 %b, 0
  br i1 %more, label %inner, label %done
inner:
  %c = load i32, ptr %fuel
  %d = add i32 %c, -1
  store i32 %d, ptr %fuel
  %again = icmp sgt i32 %d, 0
  br i1 %again, label %latch, label %done
latch:
  store volatile i32 %d, ptr %out
  br i1 %stay, label %inner, label %side
done:
  %left = load i32, ptr %fuel
  store i32 %left, ptr %out
  ret void
}
