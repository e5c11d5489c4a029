; Rules for pointers, and for loads of constants.
; RUN: -O2 --print-after=optimize

@fixed = addrspace(1) constant [2 x i32] [i32 10, i32 20]
@table = addrspace(1) constant ptr addrspace(1) @fixed
@replaceable = weak addrspace(1) constant i32 1
@given = addrspace(1) externally_initialized constant i32 1
@setting = addrspace(4) global i32 1

declare extern_weak void @absent()

; CHECK-LABEL: @constant_element(
; CHECK: ret i32 20
define i32 @constant_element() {
  %at = getelementptr i32, ptr addrspace(1) @fixed, i64 1
  %r = load i32, ptr addrspace(1) %at
  ret i32 %r
}

; CHECK-LABEL: @constant_address(
; CHECK: ret ptr addrspace(1) @fixed
define ptr addrspace(1) @constant_address() {
  %r = load ptr addrspace(1), ptr addrspace(1) @table
  ret ptr addrspace(1) %r
}

; CHECK-LABEL: @volatile_constant(
; CHECK: load volatile
define i32 @volatile_constant() {
  %r = load volatile i32, ptr addrspace(1) @fixed
  ret i32 %r
}

; CHECK-LABEL: @weak_constant(
; CHECK: load i32
define i32 @weak_constant() {
  %r = load i32, ptr addrspace(1) @replaceable
  ret i32 %r
}

; CHECK-LABEL: @set_by_host(
; CHECK: load i32
define i32 @set_by_host() {
  %r = load i32, ptr addrspace(1) @given
  ret i32 %r
}

; CHECK-LABEL: @variable_in_constant_space(
; CHECK: load i32
define i32 @variable_in_constant_space() {
  %r = load i32, ptr addrspace(4) @setting
  ret i32 %r
}

; CHECK-LABEL: @weak_symbol_may_be_null(
; CHECK: icmp eq
define i1 @weak_symbol_may_be_null() {
  %r = icmp eq ptr @absent, null
  ret i1 %r
}

; CHECK-LABEL: @distance(
; CHECK: ret i64 %p1
define i64 @distance(ptr %p, i64 %n) {
  %q = getelementptr i8, ptr %p, i64 %n
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %r = sub i64 %a, %b
  ret i64 %r
}

; CHECK-LABEL: @siblings(
; CHECK: icmp eq i64 %p1, %p2
define i1 @siblings(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr i8, ptr %p, i64 %i
  %b = getelementptr i8, ptr %p, i64 %j
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
