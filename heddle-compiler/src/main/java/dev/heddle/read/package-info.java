/** Reads LLVM IR, as text or bitcode, into Heddle's IR. */
@NullMarked
package dev.heddle.read;

import org.jspecify.annotations.NullMarked;
