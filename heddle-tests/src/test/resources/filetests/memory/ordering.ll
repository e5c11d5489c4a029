; What no pass may do to volatile and atomic accesses and fences, at any scope and across spaces.
; RUN: -mcpu=sm_80 -O3

@flag = internal addrspace(3) global i32 undef

; CHECK-LABEL: volatile_loads_stay_apart(
; CHECK-COUNT-3: ld.volatile.global.{{.32}}
define ptx_kernel void @volatile_loads_stay_apart(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = load volatile i32, ptr addrspace(1) %p, align 8
  %b = load volatile i32, ptr addrspace(1) %q
  %c = load volatile i32, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: volatile_stores_stay_apart(
; CHECK-COUNT-3: st.volatile.global.{{.32}}
define ptx_kernel void @volatile_stores_stay_apart(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  store volatile i32 1, ptr addrspace(1) %p, align 8
  store volatile i32 1, ptr addrspace(1) %q
  store volatile i32 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: relaxed_loads_stay_apart(
; CHECK-COUNT-3: ld.relaxed.sys.global.{{.32}}
define ptx_kernel void @relaxed_loads_stay_apart(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = load atomic i32, ptr addrspace(1) %p monotonic, align 8
  %b = load atomic i32, ptr addrspace(1) %q monotonic, align 4
  %c = load atomic i32, ptr addrspace(1) %p monotonic, align 8
  ret void
}

; CHECK-LABEL: relaxed_load_takes_no_store(
; CHECK: st.global
; CHECK: ld.relaxed
define ptx_kernel void @relaxed_load_takes_no_store(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  store i32 1, ptr addrspace(1) %p, align 8
  %a = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  store i32 %a, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: idle_update_stays(
; CHECK: {{atom|red}}.relaxed
define ptx_kernel void @idle_update_stays(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  %a = atomicrmw add ptr addrspace(1) %p, i32 0 monotonic
  ret void
}

; CHECK-LABEL: no_reuse_after_acquire(
; CHECK: st.global
; CHECK: ld.{{.*}}shared
; CHECK: ld.global.{{.32}}
define ptx_kernel void @no_reuse_after_acquire(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  store i32 1, ptr addrspace(1) %p, align 8
  %f = load atomic i32, ptr addrspace(3) @flag syncscope("singlethread") acquire, align 4
  %a = load i32, ptr addrspace(1) %p, align 8
  store i32 %a, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: no_reuse_after_failed_exchange(
; CHECK: st.global
; CHECK: atom
; CHECK: ld.global.{{.32}}
define ptx_kernel void @no_reuse_after_failed_exchange(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  store i32 1, ptr addrspace(1) %p, align 8
  %f = cmpxchg ptr addrspace(3) @flag, i32 0, i32 1 monotonic acquire
  %a = load i32, ptr addrspace(1) %p, align 8
  store i32 %a, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: no_vector_across_acquire(
; CHECK: ld.global.{{.32}}
; CHECK: ld.{{.*}}shared
; CHECK: ld.global.{{.32}}
define ptx_kernel void @no_vector_across_acquire(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = load i32, ptr addrspace(1) %p, align 8
  %f = load atomic i32, ptr addrspace(3) @flag syncscope("singlethread") acquire, align 4
  %b = load i32, ptr addrspace(1) %q, align 4
  %s = xor i32 %a, %b
  store i32 %s, ptr addrspace(1) %out
  store i32 0, ptr addrspace(1) %p, align 8
  ret void
}

; CHECK-LABEL: no_vector_across_release(
; CHECK: st.global.{{.32}}
; CHECK: st.release
; CHECK: st.global.{{.32}}
define ptx_kernel void @no_vector_across_release(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  store i32 1, ptr addrspace(1) %p, align 8
  store atomic i32 1, ptr addrspace(3) @flag syncscope("block") release, align 4
  store i32 2, ptr addrspace(1) %q, align 4
  ret void
}

; CHECK-LABEL: released_store_stays(
; CHECK: st.global
; CHECK: st.release
; CHECK: st.global
define ptx_kernel void @released_store_stays(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  store i32 1, ptr addrspace(1) %p, align 8
  store atomic i32 1, ptr addrspace(3) @flag syncscope("block") release, align 4
  store i32 2, ptr addrspace(1) %p, align 8
  ret void
}

; CHECK-LABEL: fenced_store_stays(
; CHECK-COUNT-2: st.global
define ptx_kernel void @fenced_store_stays(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  store i32 1, ptr addrspace(1) %p, align 8
  fence syncscope("singlethread") release
  store i32 2, ptr addrspace(1) %p, align 8
  ret void
}

; CHECK-LABEL: relaxed_load_stays_in_loop(
; CHECK: {{\$L__BB\w+}}:
; CHECK: ld.relaxed
; CHECK: bra
define ptx_kernel void @relaxed_load_stays_in_loop(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
entry:
  br label %loop
loop:
  %a = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  %more = icmp eq i32 %a, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: load_stays_behind_fence_in_loop(
; CHECK: {{\$L__BB\w+}}:
; CHECK: fence
; CHECK: ld.global.{{.32}}
; CHECK: bra
define ptx_kernel void @load_stays_behind_fence_in_loop(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
entry:
  br label %loop
loop:
  fence syncscope("block") acquire
  %a = load i32, ptr addrspace(1) %p, align 8
  %more = icmp eq i32 %a, 0
  br i1 %more, label %loop, label %done
done:
  store i32 0, ptr addrspace(1) %p, align 8
  ret void
}

; CHECK-LABEL: volatile_arms_stay_apart(
; CHECK-COUNT-2: st.volatile
define ptx_kernel void @volatile_arms_stay_apart(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
entry:
  %a = load i32, ptr addrspace(1) %p, align 8
  %c = icmp eq i32 %a, 0
  br i1 %c, label %yes, label %no
yes:
  store volatile i32 1, ptr addrspace(1) %out
  br label %done
no:
  store volatile i32 2, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
