define void @from_library() {
  call void asm sideeffect "call helper;", ""()
  ret void
}

define internal void @helper() {
  call void asm sideeffect "// the library's helper", ""()
  ret void
}
