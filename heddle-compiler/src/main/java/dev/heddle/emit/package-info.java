/**
 * Prints lowered IR as PTX. This package arranges the module and prints its variables. Each
 * function goes through {@code select}, {@code storage} and {@code code}, and {@code ptx} spells
 * the result.
 */
@NullMarked
package dev.heddle.emit;

import org.jspecify.annotations.NullMarked;
