@counter = addrspace(1) global i32 5
@unused_variable = addrspace(1) global i32 6

define i32 @helper(i32 %x) noinline {
  %a = call i32 @private(i32 %x)
  %b = call i32 @callback(i32 %a)
  ret i32 %b
}

define internal i32 @private(i32 %x) noinline {
  %count = load i32, ptr addrspace(1) @counter
  %sum = add i32 %x, %count
  ret i32 %sum
}

define i32 @hook() { ret i32 22 }

define void @unused_function() {
  call void @llvm.nvvm.no.such.intrinsic()
  ret void
}

declare i32 @callback(i32)
declare void @llvm.nvvm.no.such.intrinsic()
