/** Compiles LLVM IR to PTX. */
module dev.heddle.compiler {
  requires static org.jspecify;

  exports dev.heddle;
  exports dev.heddle.builder;
}
