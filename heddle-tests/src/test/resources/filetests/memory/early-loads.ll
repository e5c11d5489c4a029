; A tile is read by columns. Joining every row would hold 18 registers before they are needed.
; RUN: -O2

; CHECK-COUNT-4: ld.shared.v4
; CHECK-NOT: ld.shared.v4
define i32 @columns(ptr addrspace(3) align 16 %tile) {
  %p00 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 0, i32 0
  %x00 = load i32, ptr addrspace(3) %p00
  %s00 = mul i32 1, %x00
  %p10 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 1, i32 0
  %x10 = load i32, ptr addrspace(3) %p10
  %s10 = mul i32 %s00, %x10
  %p20 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 2, i32 0
  %x20 = load i32, ptr addrspace(3) %p20
  %s20 = mul i32 %s10, %x20
  %p30 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 3, i32 0
  %x30 = load i32, ptr addrspace(3) %p30
  %s30 = mul i32 %s20, %x30
  %p40 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 4, i32 0
  %x40 = load i32, ptr addrspace(3) %p40
  %s40 = mul i32 %s30, %x40
  %p50 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 5, i32 0
  %x50 = load i32, ptr addrspace(3) %p50
  %s50 = mul i32 %s40, %x50
  %p01 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 0, i32 1
  %x01 = load i32, ptr addrspace(3) %p01
  %s01 = mul i32 %s50, %x01
  %p11 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 1, i32 1
  %x11 = load i32, ptr addrspace(3) %p11
  %s11 = mul i32 %s01, %x11
  %p21 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 2, i32 1
  %x21 = load i32, ptr addrspace(3) %p21
  %s21 = mul i32 %s11, %x21
  %p31 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 3, i32 1
  %x31 = load i32, ptr addrspace(3) %p31
  %s31 = mul i32 %s21, %x31
  %p41 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 4, i32 1
  %x41 = load i32, ptr addrspace(3) %p41
  %s41 = mul i32 %s31, %x41
  %p51 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 5, i32 1
  %x51 = load i32, ptr addrspace(3) %p51
  %s51 = mul i32 %s41, %x51
  %p02 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 0, i32 2
  %x02 = load i32, ptr addrspace(3) %p02
  %s02 = mul i32 %s51, %x02
  %p12 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 1, i32 2
  %x12 = load i32, ptr addrspace(3) %p12
  %s12 = mul i32 %s02, %x12
  %p22 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 2, i32 2
  %x22 = load i32, ptr addrspace(3) %p22
  %s22 = mul i32 %s12, %x22
  %p32 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 3, i32 2
  %x32 = load i32, ptr addrspace(3) %p32
  %s32 = mul i32 %s22, %x32
  %p42 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 4, i32 2
  %x42 = load i32, ptr addrspace(3) %p42
  %s42 = mul i32 %s32, %x42
  %p52 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 5, i32 2
  %x52 = load i32, ptr addrspace(3) %p52
  %s52 = mul i32 %s42, %x52
  %p03 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 0, i32 3
  %x03 = load i32, ptr addrspace(3) %p03
  %s03 = mul i32 %s52, %x03
  %p13 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 1, i32 3
  %x13 = load i32, ptr addrspace(3) %p13
  %s13 = mul i32 %s03, %x13
  %p23 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 2, i32 3
  %x23 = load i32, ptr addrspace(3) %p23
  %s23 = mul i32 %s13, %x23
  %p33 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 3, i32 3
  %x33 = load i32, ptr addrspace(3) %p33
  %s33 = mul i32 %s23, %x33
  %p43 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 4, i32 3
  %x43 = load i32, ptr addrspace(3) %p43
  %s43 = mul i32 %s33, %x43
  %p53 = getelementptr [4 x i32], ptr addrspace(3) %tile, i32 5, i32 3
  %x53 = load i32, ptr addrspace(3) %p53
  %s53 = mul i32 %s43, %x53
  ret i32 %s53
}
