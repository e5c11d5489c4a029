/** Writes IR as LLVM assembly. */
@NullMarked
package dev.heddle.print;

import org.jspecify.annotations.NullMarked;
