; RUN: -O2

; CHECK-DAG: .shared .align 4 {{.*}}flag
; CHECK-DAG: .shared .align 4 .u8 tile[32]
@flag = internal addrspace(3) global i32 undef, align 4
@tile = internal addrspace(3) global [8 x i32] undef, align 4

define void @fill() {
  store volatile i32 1, ptr addrspace(3) @flag, align 4
  store volatile i32 2, ptr addrspace(3) @tile, align 4
  ret void
}
