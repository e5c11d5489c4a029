%node = type { i32, %node*, [2 x %node]*, void (%node*)* }

; CHECK: @head = {{.*}} addrspacecast (ptr addrspace(1) @head to ptr)
@head = addrspace(1) global %node { i32 1, %node* addrspacecast (%node addrspace(1)* @head to %node*), [2 x %node]* null, void (%node*)* null }

; CHECK: define alignstack(16) i32 @next(ptr byval({ i32, ptr, ptr, ptr }) align 8 %p0, ptr %p1)
; CHECK: [[NEXT:%v\d+]] = load ptr
; CHECK-NEXT: call i32 (ptr, ...) %p1(ptr [[NEXT]], ptr addrspace(1) @head)
define i32 @next(%node* byval(%node) align 8 %n, i32 (i8*, ...)* %f) {
  %link = getelementptr inbounds %node, %node* %n, i32 0, i32 1
  %next = load %node*, %node** %link, align 8
  %bytes = bitcast %node* %next to i8*
  %result = call i32 (i8*, ...) %f(i8* %bytes, i32 addrspace(1)* bitcast (%node addrspace(1)* @head to i32 addrspace(1)*))
  ret i32 %result
}

!nvvm.annotations = !{!0}
!0 = !{i32 (%node*, i32 (i8*, ...)*)* @next, !"align", i32 16}
