; An address that is one instruction is computed again for one distant access, and not kept.
; RUN: -O2

; CHECK: bra
; CHECK: add.s64
; CHECK: ld.volatile
; CHECK-COUNT-5: call
; CHECK: add.s64
; CHECK: st.global
declare void @work()

define void @read_then_write(ptr addrspace(1) %p, i32 %i, i1 %reads, i1 %writes) {
entry:
  br i1 %reads, label %read, label %j0
read:
  %from = getelementptr inbounds i32, ptr addrspace(1) %p, i32 %i
  %x = load volatile i32, ptr addrspace(1) %from
  br label %j0
j0:
  %c0 = icmp eq i32 %i, 0
  br i1 %c0, label %s0, label %j1
s0:
  call void @work()
  br label %j1
j1:
  %c1 = icmp eq i32 %i, 1
  br i1 %c1, label %s1, label %j2
s1:
  call void @work()
  br label %j2
j2:
  %c2 = icmp eq i32 %i, 2
  br i1 %c2, label %s2, label %j3
s2:
  call void @work()
  br label %j3
j3:
  %c3 = icmp eq i32 %i, 3
  br i1 %c3, label %s3, label %j4
s3:
  call void @work()
  br label %j4
j4:
  %c4 = icmp eq i32 %i, 4
  br i1 %c4, label %s4, label %j5
s4:
  call void @work()
  br label %j5
j5:
  br i1 %writes, label %write, label %done
write:
  %to = getelementptr inbounds i32, ptr addrspace(1) %p, i32 %i
  store i32 0, ptr addrspace(1) %to
  br label %done
done:
  ret void
}
