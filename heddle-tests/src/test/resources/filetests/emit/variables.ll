; RUN: -mcpu=sm_80 -O0
; CHECK: .version 7.1

; A function is declared before a variable holds its address.
; CHECK: .visible .func callback();

; One variable of a cycle is announced, which ptxas allows only if it is visible.
; CHECK: .extern .global .align 8 .u64 [[RING:ring_\$_\w+]];
; CHECK: .global .align 8 .u64 back = [[RING]];
; CHECK: .visible .global .align 8 .u64 [[RING]] = back;
@ring = internal addrspace(1) global ptr addrspace(1) @back
@back = addrspace(1) global ptr addrspace(1) @ring

; CHECK: .visible .const .align 2 .u8 later[8] = {1, 0, 0, 0, 2};
; CHECK-NEXT: .u64 table[3] = {generic(later)+4, 7, callback};
@table = addrspace(1) global { ptr, i64, ptr } {
  ptr addrspacecast (ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @later, i64 4) to ptr),
  i64 7, ptr @callback }
@later = addrspace(4) global [4 x i16] [i16 1, i16 0, i16 2, i16 0]

; CHECK: .u8 packed[9] = {5, 0xFF(back), 0xFF00(back), {{.*}}, 0xFF00000000000000(back)};
@packed = addrspace(1) global <{ i8, ptr addrspace(1) }> <{ i8 5, ptr addrspace(1) @back }>

; CHECK: .common .global .align 4 .u32 tentative;
@tentative = common addrspace(1) global i32 0
; CHECK: .weak .shared .align 4 .u8 tile[64];
@tile = weak addrspace(3) global [16 x float] zeroinitializer
; CHECK: .extern .shared .align 16 .u8 dynamic[];
@dynamic = external addrspace(3) global [0 x i8], align 16
; CHECK: .visible .global .attribute(.managed) .align 4 .u32 unified = 9;
@unified = addrspace(1) global i32 9
; CHECK: .visible .global .texref picture;
@picture = addrspace(1) global i64 0

; CHECK: .func callback()
; CHECK: mov.u64 %rd{{\d+}}, dynamic;
define void @callback() {
  call void asm sideeffect "// $0", "l"(ptr addrspace(3) @dynamic)
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr addrspace(1) @unified, !"managed", i32 1}
!1 = !{ptr addrspace(1) @picture, !"texture", i32 1}
