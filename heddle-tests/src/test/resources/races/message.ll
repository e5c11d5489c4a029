; Each block waits for its turn, and hands a plain total on through a relaxed flag and two fences.
target triple = "nvptx64-nvidia-cuda"

@turn = addrspace(1) global i32 0
@total = addrspace(1) global i32 0

define ptx_kernel void @test() {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %spin, label %done
spin:
  %seen = load atomic i32, ptr addrspace(1) @turn syncscope("device") monotonic, align 4
  %mine = icmp eq i32 %seen, %block
  br i1 %mine, label %inside, label %spin
inside:
  fence syncscope("device") acquire
  %old = load i32, ptr addrspace(1) @total
  %new = add i32 %old, 32
  store i32 %new, ptr addrspace(1) @total
  fence syncscope("device") release
  %next = add i32 %block, 1
  store atomic i32 %next, ptr addrspace(1) @turn syncscope("device") monotonic, align 4
  br label %done
done:
  ret void
}
