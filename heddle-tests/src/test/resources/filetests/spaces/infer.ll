; RUN: -O2 -mcpu=sm_90
; RUN: -O2 -mcpu=sm_90 -nvptx-short-ptr

@tile = internal addrspace(3) global [256 x i32] undef

; CHECK-LABEL: .entry around_a_loop(
; CHECK: ld.global
; CHECK: st.volatile.shared
define ptx_kernel void @around_a_loop(ptr %in) {
entry:
  br label %loop
loop:
  %to = phi ptr [addrspacecast (ptr addrspace(3) @tile to ptr), %entry], [%next, %loop]
  %x = load i32, ptr %in
  store volatile i32 %x, ptr %to
  %next = getelementptr i32, ptr %to, i32 %x
  %more = icmp ne i32 %x, 0
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: .entry two_spaces(
; CHECK: st.b32
define ptx_kernel void @two_spaces(ptr %p, i1 %c) {
  %either = select i1 %c, ptr %p, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  store i32 1, ptr %either
  ret void
}

; Shared address 0 is not null, so the two cannot be told apart in that space.
; CHECK-LABEL: .entry shared_or_null(
; CHECK: cvta.shared
; CHECK: selp.b64
define ptx_kernel void @shared_or_null(ptr %out, i1 %c) {
  %maybe = select i1 %c, ptr null, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  store ptr %maybe, ptr %out
  ret void
}

; CHECK-LABEL: .entry rounded_up(
; CHECK-NOT: cvta
; CHECK: st.shared
define ptx_kernel void @rounded_up(i32 %i) {
  %start = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %i
  %address = ptrtoint ptr %start to i64
  %beyond = add i64 %address, 15
  %rounded = and i64 %beyond, -16
  %pointer = inttoptr i64 %rounded to ptr
  store i32 1, ptr %pointer
  ret void
}

; An integer from elsewhere can move an address into any space.
; CHECK-LABEL: .entry moved_anywhere(
; CHECK: st.b32
define ptx_kernel void @moved_anywhere(i64 %distance) {
  %address = ptrtoint ptr addrspacecast (ptr addrspace(3) @tile to ptr) to i64
  %moved = add i64 %address, %distance
  %pointer = inttoptr i64 %moved to ptr
  store i32 1, ptr %pointer
  ret void
}

; CHECK-LABEL: .entry pointer_in_a_struct(
; CHECK: st.global
define ptx_kernel void @pointer_in_a_struct(ptr byval({ptr, i32}) align 8 %view) {
  %data = load ptr, ptr %view
  store i32 1, ptr %data
  ret void
}

; CHECK-LABEL: .entry space_test(
; CHECK-NOT: isspacep
; CHECK: ret
define ptx_kernel void @space_test(ptr %p) {
  %shared = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  store i1 %shared, ptr %p
  ret void
}

; The tile may be at address 0, so the pointer before it must compare as negative.
; CHECK-LABEL: .entry before_the_start(
; CHECK: setp.{{(ge|gt|lt|le)}}.s
define ptx_kernel void @before_the_start(ptr %out, i64 %i) {
  %tile = addrspacecast ptr addrspace(3) @tile to ptr
  %p = getelementptr inbounds i32, ptr %tile, i64 %i
  %inside = icmp uge ptr %p, %tile
  store i1 %inside, ptr %out
  ret void
}
