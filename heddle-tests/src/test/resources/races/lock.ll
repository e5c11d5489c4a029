; One thread of each block adds to a plain total, under a lock that acquires and releases.
target triple = "nvptx64-nvidia-cuda"

@lock = addrspace(1) global i32 0
@total = addrspace(1) global i32 0

define ptx_kernel void @test() {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %spin, label %done
spin:
  %held = atomicrmw xchg ptr addrspace(1) @lock, i32 1 syncscope("device") acquire
  %free = icmp eq i32 %held, 0
  br i1 %free, label %inside, label %spin
inside:
  %old = load i32, ptr addrspace(1) @total
  %new = add i32 %old, 32
  store i32 %new, ptr addrspace(1) @total
  store atomic i32 0, ptr addrspace(1) @lock syncscope("device") release, align 4
  br label %done
done:
  ret void
}
