; The lock is one byte, taken by a masked loop, and the byte beside it is the plain data.
target triple = "nvptx64-nvidia-cuda"

@word = addrspace(1) global [2 x i8] zeroinitializer, align 2
@total = addrspace(1) global i32 0

define ptx_kernel void @test() {
entry:
  %data = getelementptr i8, ptr addrspace(1) @word, i64 1
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %spin, label %done
spin:
  %swap = cmpxchg ptr addrspace(1) @word, i8 0, i8 1 syncscope("device") acquire monotonic
  %taken = extractvalue { i8, i1 } %swap, 1
  br i1 %taken, label %inside, label %spin
inside:
  %old = load i8, ptr addrspace(1) %data
  %new = add i8 %old, 32
  store i8 %new, ptr addrspace(1) %data
  %wide = zext i8 %new to i32
  store i32 %wide, ptr addrspace(1) @total
  store atomic i8 0, ptr addrspace(1) @word syncscope("device") release, align 1
  br label %done
done:
  ret void
}
