; A pointer keeps its alignment round a loop whose steps keep it.
; RUN: -O2 --optimized-input=true

; CHECK-LABEL: by_pairs(
; CHECK: st.global.v2
define void @by_pairs(ptr addrspace(1) align 8 %start, ptr addrspace(1) %end, float %x) {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  %second = getelementptr i8, ptr addrspace(1) %p, i64 4
  store float %x, ptr addrspace(1) %p, align 4
  store float %x, ptr addrspace(1) %second, align 4
  %next = getelementptr i8, ptr addrspace(1) %p, i64 24
  %more = icmp ult ptr addrspace(1) %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: by_triples(
; CHECK-NOT: .v2
; CHECK: ret
define void @by_triples(ptr addrspace(1) align 8 %start, ptr addrspace(1) %end, float %x) {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  %second = getelementptr i8, ptr addrspace(1) %p, i64 4
  store float %x, ptr addrspace(1) %p, align 4
  store float %x, ptr addrspace(1) %second, align 4
  %next = getelementptr i8, ptr addrspace(1) %p, i64 12
  %more = icmp ult ptr addrspace(1) %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}
