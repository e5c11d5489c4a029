; RUN: -O2

; CHECK: .align 16 {{.*}}tile
; CHECK: ld.shared.v2
@tile = internal addrspace(3) global [8 x float] undef, align 4

define float @pair() {
  %a = load float, ptr addrspace(3) @tile, align 4
  %b = load float, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i64 4), align 4
  %sum = fadd float %a, %b
  ret float %sum
}
