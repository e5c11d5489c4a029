/** Prints the instructions of a function into a buffer of its own. */
@NullMarked
package dev.heddle.emit.code;

import org.jspecify.annotations.NullMarked;
