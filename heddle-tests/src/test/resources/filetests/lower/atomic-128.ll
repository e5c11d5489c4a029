; RUN: -mcpu=sm_90 --check-prefix=OPEN
; RUN: -mcpu=sm_90 -mattr=+ptx83 --check-prefix=PTX83
; RUN: -mcpu=sm_89 --check-prefix=SM89
; OPEN: .version 8.4
; OPEN: atom.relaxed.sys.exch.b128
; PTX83-ERROR: a 128-bit atomic at system scope needs
; SM89-ERROR: a 128-bit atomic needs
define i128 @swap(ptr %p, i128 %v) {
  %old = atomicrmw xchg ptr %p, i128 %v monotonic
  ret i128 %old
}
