; RUN: -mcpu=sm_80 -O0 --check-prefix=TABLE
; RUN: -mcpu=sm_50 -O0 --check-prefix=TREE

; TABLE: sub.s32 [[INDEX:%r\d+]], %r{{\d+}}, 10;
; TABLE-NEXT: setp.ge.u32 %p{{\d+}}, [[INDEX]], 6;
; TABLE: [[TARGETS:\S+]]: .branchtargets
; TABLE: brx.idx [[INDEX]], [[TARGETS]];
; TREE: setp.ge.s32 %p{{\d+}}, %r{{\d+}}, 12;
; TREE-NOT: brx
define void @choose(i32 %key, ptr %out) {
  switch i32 %key, label %done [
    i32 15, label %a
    i32 10, label %a
    i32 11, label %b
    i32 12, label %a
    i32 14, label %b
  ]
a:
  store volatile i32 1, ptr %out
  br label %done
b:
  store volatile i64 2, ptr %out
  br label %done
done:
  ret void
}
