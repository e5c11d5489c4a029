; RUN: -mcpu=sm_80
; CHECK: st.shared
@ping = internal addrspace(3) global i32 undef
@pong = internal addrspace(3) global i32 undef
@table = private constant [2 x ptr addrspace(3)] [ptr addrspace(3) @ping, ptr addrspace(3) @pong]

define internal ptr @element(ptr %array, i64 %i) {
  %at = getelementptr ptr addrspace(3), ptr %array, i64 %i
  ret ptr %at
}

define void @mark(i64 %i) {
  %at = call ptr @element(ptr @table, i64 %i)
  %buffer = load ptr addrspace(3), ptr %at
  store i32 1, ptr addrspace(3) %buffer
  ret void
}
