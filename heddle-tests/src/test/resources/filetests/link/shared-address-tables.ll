; No initialiser can hold the address of a shared variable, so the readers supply it.
; RUN: -mcpu=sm_80 -O0
; RUN: -mcpu=sm_80 -O2
; RUN: -mcpu=sm_80 -O2 -nvptx-short-ptr

@ping = internal addrspace(3) global [4 x i32] undef
@pong = internal addrspace(3) global [4 x i32] undef
@spill = addrspace(1) global [4 x i32] zeroinitializer
@buffers = private constant [2 x ptr addrspace(3)] [ptr addrspace(3) @ping, ptr addrspace(3) @pong]
@mixed = private addrspace(4) constant [2 x ptr] [
  ptr addrspacecast (ptr addrspace(1) @spill to ptr),
  ptr addrspacecast (ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @pong, i32 4) to ptr)]

; CHECK-LABEL: only_shared(
; CHECK-NOT: ld.global
; CHECK-DAG: ping;
; CHECK-DAG: pong;
; CHECK: ld.shared
define i32 @only_shared(i64 %i) {
  %at = getelementptr ptr addrspace(3), ptr @buffers, i64 %i
  %buffer = load ptr addrspace(3), ptr %at
  %r = load i32, ptr addrspace(3) %buffer
  ret i32 %r
}

; CHECK-LABEL: some_shared(
; CHECK-DAG: ld.const.b64
; CHECK-DAG: pong;
; CHECK: selp.b64
define ptr @some_shared(i32 %i) {
  %at = getelementptr ptr, ptr addrspace(4) @mixed, i32 %i
  %buffer = load ptr, ptr addrspace(4) %at
  ret ptr %buffer
}

; CHECK-LABEL: copied(
; CHECK: cvta.shared
; CHECK: st.{{.*}}b64
define void @copied(ptr %out) {
  call void @llvm.memcpy.p0.p4.i64(ptr align 8 %out, ptr addrspace(4) align 8 @mixed, i64 16, i1 false)
  ret void
}
