/** Compiles LLVM IR, as text or bitcode, to PTX. Start at {@link dev.heddle.Heddle}. */
@NullMarked
package dev.heddle;

import org.jspecify.annotations.NullMarked;
