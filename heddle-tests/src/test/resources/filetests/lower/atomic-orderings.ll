; RUN: -mcpu=sm_50 --check-prefix=SM50
; RUN: -mcpu=sm_60 --check-prefix=SM60
; RUN: -mcpu=sm_70 --check-prefix=SM70
; RUN: -mcpu=sm_90 -mattr=+ptx86 --check-prefix=SM90

; CHECK-LABEL: acquire_load(
; SM50: ld.volatile.global
; SM50-NEXT: membar.gl
; SM70: ld.acquire.gpu.global
; SM70-NOT: fence
define i32 @acquire_load(ptr addrspace(1) %p) {
  %v = load atomic i32, ptr addrspace(1) %p syncscope("device") acquire, align 4
  ret i32 %v
}

; CHECK-LABEL: sequential_store(
; SM60: membar.sys
; SM60-NEXT: st.volatile
; SM70: fence.sc.sys
; SM70-NEXT: st.relaxed.sys
define void @sequential_store(ptr %p, i32 %v) {
  store atomic i32 %v, ptr %p seq_cst, align 4
  ret void
}

; CHECK-LABEL: cluster_update(
; SM50: membar.gl
; SM50-NEXT: atom.add
; SM50-NEXT: membar.gl
; SM60: atom.gpu.add
; SM70: atom.acq_rel.gpu.add
; SM90: atom.acq_rel.cluster.add
define i32 @cluster_update(ptr %p, i32 %v) {
  %old = atomicrmw add ptr %p, i32 %v syncscope("cluster") acq_rel
  ret i32 %old
}

; The release is paid once, before the loop.
; CHECK-LABEL: looped_update(
; SM70: fence.acq_rel.gpu
; SM90: fence.release.gpu
; SM90: ld.relaxed.gpu
; SM90-NOT: fence
; SM90: atom.acquire.gpu.cas.b32
; SM90-NOT: fence
; CHECK: ret;
define i32 @looped_update(ptr %p, i32 %v) {
  %old = atomicrmw nand ptr %p, i32 %v syncscope("device") acq_rel
  ret i32 %old
}

; CHECK-LABEL: device_register(
; SM70: ld.volatile.global
; SM90: ld.mmio.relaxed.sys.global
define i32 @device_register(ptr addrspace(1) %p) {
  %v = load atomic volatile i32, ptr addrspace(1) %p monotonic, align 4
  ret i32 %v
}

; CHECK-LABEL: shared_flag(
; SM70: st.release.cta.shared
; SM90: st.release.cluster.shared
define void @shared_flag(ptr addrspace(3) %p) {
  store atomic i32 1, ptr addrspace(3) %p release, align 4
  ret void
}

; CHECK-LABEL: signal_fence(
; CHECK-NOT: {{membar|fence\.}}
; CHECK: ret;
define void @signal_fence() {
  fence syncscope("singlethread") seq_cst
  ret void
}
