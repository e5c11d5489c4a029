; The highest version among the functions' features is the least that the module gets.
; RUN: -mcpu=sm_80 --check-prefix=STATED
; RUN: -mcpu=sm_80 -mattr=+ptx74 --check-prefix=OPTION
; RUN: -mcpu=sm_120 --check-prefix=GPU
; RUN: -mcpu=sm_80 -mattr=+ptx92 --no-ptxas --check-prefix=NEWER
; STATED: .version 8.4
; OPTION: .version 7.4
; GPU: .version 8.7
; NEWER: .version 9.2
define void @first() "target-features"="+ptx70,+sm_80" {
  ret void
}

define void @second(ptr %p) "target-features"="+ptx80,+ptx84,-ptx88,+sm_80" {
  call void asm sideeffect "prefetch.global.L2::evict_last [$0];", "l"(ptr %p)
  ret void
}
