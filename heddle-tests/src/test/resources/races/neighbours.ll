; All threads update one byte and one half-word atomically, while the first writes the bytes beside
; them plainly. The half-word is all of its variable, so its loop passes the variable's end.
target triple = "nvptx64-nvidia-cuda"

@bytes = addrspace(1) global [4 x i8] zeroinitializer, align 4
@half = addrspace(1) global i16 0
@total = addrspace(1) global i32 0

define ptx_kernel void @test() {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %counted = getelementptr i8, ptr addrspace(1) @bytes, i64 1
  %0 = atomicrmw add ptr addrspace(1) %counted, i8 1 syncscope("device") monotonic
  %1 = atomicrmw or ptr addrspace(1) %counted, i8 64 syncscope("device") monotonic
  %2 = atomicrmw umax ptr addrspace(1) @half, i16 7 syncscope("device") monotonic
  %3 = atomicrmw add ptr addrspace(1) @total, i32 1 syncscope("device") monotonic
  %either = or i32 %block, %thread
  %first = icmp eq i32 %either, 0
  br i1 %first, label %plain, label %done
plain:
  store i8 5, ptr addrspace(1) @bytes
  %high = getelementptr i8, ptr addrspace(1) @bytes, i64 2
  store i16 6, ptr addrspace(1) %high
  br label %done
done:
  ret void
}
