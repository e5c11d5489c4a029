; Every thread writes a plain word. The last to count itself in adds them all up.
target triple = "nvptx64-nvidia-cuda"

@arrived = addrspace(1) global i32 0
@words = addrspace(1) global [128 x i32] zeroinitializer
@total = addrspace(1) global i32 0

define ptx_kernel void @test() {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr [32 x i32], ptr addrspace(1) @words, i32 %block, i32 %thread
  store i32 1, ptr addrspace(1) %own
  %before = atomicrmw add ptr addrspace(1) @arrived, i32 1 syncscope("device") acq_rel
  %last = icmp eq i32 %before, 127
  br i1 %last, label %add, label %done
add:
  %i = phi i32 [ 0, %entry ], [ %next, %add ]
  %sum = phi i32 [ 0, %entry ], [ %more, %add ]
  %at = getelementptr i32, ptr addrspace(1) @words, i32 %i
  %word = load i32, ptr addrspace(1) %at
  %more = add i32 %sum, %word
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 128
  br i1 %again, label %add, label %keep
keep:
  store i32 %more, ptr addrspace(1) @total
  br label %done
done:
  ret void
}
