; Every name becomes a distinct identifier, and none can break out of its place.
; RUN: -mcpu=sm_80 -O0

; CHECK: .u32 a_$_b${{\d+}} = 1;
@a.b = addrspace(1) global i32 1
; CHECK: .u32 a_$_b = 2;
@"a_$_b" = addrspace(1) global i32 2
; CHECK: .u32 x_$3b__$a__$22__$c3__$a9_ = 3;
@"x;\0A\22\C3\A9" = addrspace(1) global i32 3
; CHECK: .u32 _$_1st = 4;
@"1st" = addrspace(1) global i32 4
; CHECK: .u32 _$_WARP_SZ = 5;
@WARP_SZ = addrspace(1) global i32 5
; CHECK: .u32 _$_A7;
@A7 = addrspace(1) global i32 0
; CHECK: .u32 [[HIDDEN:read_param_0\$\d+]] = 6;
@read_param_0 = addrspace(1) global i32 6

; CHECK: ld.global.b32 %r{{\d+}}, {{\[}}[[HIDDEN]]]
define i32 @read(i32 %unused) {
  %value = load i32, ptr addrspace(1) @read_param_0
  ret i32 %value
}
