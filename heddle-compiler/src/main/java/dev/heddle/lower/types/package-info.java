/** Replaces the types and operations that the target lacks by those that it has. */
@NullMarked
package dev.heddle.lower.types;

import org.jspecify.annotations.NullMarked;
