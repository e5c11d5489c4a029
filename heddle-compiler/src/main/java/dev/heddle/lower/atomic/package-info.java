/** The memory model, and the atomics that need a loop or a wider word. */
@NullMarked
package dev.heddle.lower.atomic;

import org.jspecify.annotations.NullMarked;
