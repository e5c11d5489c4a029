/** Writes IR as LLVM assembly. */
@NullMarked
package dev.heddle.ir.print;

import org.jspecify.annotations.NullMarked;
