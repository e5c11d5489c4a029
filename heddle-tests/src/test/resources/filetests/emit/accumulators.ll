; No copy of a wgmma accumulator stands between its issue and its wait, even across a back edge.
; RUN: -mcpu=sm_90a
; RUN: -mcpu=sm_90a -O0

; CHECK: wgmma.mma_async{{\S+}} {[[ACCUMULATORS:[^}]+]]},
; CHECK-NOT: mov.b32
; CHECK: wgmma.mma_async{{\S+}} {[[ACCUMULATORS]]},
; CHECK-NOT: mov.b32
; CHECK: wgmma.wait_group.sync.aligned 0; // [[ACCUMULATORS]]
%four = type { float, float, float, float }

define ptx_kernel void @multiply(ptr addrspace(1) %out, i64 %a, i64 %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p0 = phi float [ 0.0, %entry ], [ %y0, %loop ]
  %p1 = phi float [ 0.0, %entry ], [ %y1, %loop ]
  %p2 = phi float [ 0.0, %entry ], [ %y2, %loop ]
  %p3 = phi float [ 0.0, %entry ], [ %y3, %loop ]
  %x = call %four asm sideeffect "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {$0,$1,$2,$3}, $8, $9, 1, 1, 1, 0, 0;", "=f,=f,=f,=f,0,1,2,3,l,l"(float %p0, float %p1, float %p2, float %p3, i64 %a, i64 %b)
  %x0 = extractvalue %four %x, 0
  %x1 = extractvalue %four %x, 1
  %x2 = extractvalue %four %x, 2
  %x3 = extractvalue %four %x, 3
  %y = call %four asm sideeffect "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {$0,$1,$2,$3}, $8, $9, 1, 1, 1, 0, 0;", "=f,=f,=f,=f,0,1,2,3,l,l"(float %x0, float %x1, float %x2, float %x3, i64 %b, i64 %a)
  %y0 = extractvalue %four %y, 0
  %y1 = extractvalue %four %y, 1
  %y2 = extractvalue %four %y, 2
  %y3 = extractvalue %four %y, 3
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %z = call %four asm sideeffect "wgmma.wait_group.sync.aligned 0; // $0,$1,$2,$3", "=f,=f,=f,=f,0,1,2,3"(float %y0, float %y1, float %y2, float %y3)
  %z0 = extractvalue %four %z, 0
  store float %z0, ptr addrspace(1) %out
  ret void
}
