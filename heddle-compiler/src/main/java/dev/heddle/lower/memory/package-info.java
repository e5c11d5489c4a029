/** Splits loads, stores and memory copies into the accesses that PTX has. */
@NullMarked
package dev.heddle.lower.memory;

import org.jspecify.annotations.NullMarked;
