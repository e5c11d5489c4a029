; Each block adds one to a counter under a spin lock. The lock's acquire and release are all that
; order the counter's accesses, so docs/memory-model.md runs this with --weak-memory.
target triple = "nvptx64-nvidia-cuda"

@lock = addrspace(1) global i32 0
@count = addrspace(1) global i32 0

define ptx_kernel void @count_blocks() {
entry:
  br label %spin

spin:
  %held = atomicrmw xchg ptr addrspace(1) @lock, i32 1 syncscope("device") acquire
  %mine = icmp eq i32 %held, 0
  br i1 %mine, label %locked, label %spin

locked:
  %old = load i32, ptr addrspace(1) @count
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) @count
  %was = atomicrmw xchg ptr addrspace(1) @lock, i32 0 syncscope("device") release
  ret void
}
