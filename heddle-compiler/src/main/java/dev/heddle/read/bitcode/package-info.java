/** The encoding of LLVM bitcode. */
@NullMarked
package dev.heddle.read.bitcode;

import org.jspecify.annotations.NullMarked;
