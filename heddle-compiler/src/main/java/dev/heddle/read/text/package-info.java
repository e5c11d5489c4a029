/** The syntax of LLVM assembly. */
@NullMarked
package dev.heddle.read.text;

import org.jspecify.annotations.NullMarked;
