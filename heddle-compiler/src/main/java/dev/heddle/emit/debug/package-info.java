/**
 * Turns debug metadata into line tables and DWARF. While a function is printed, a {@code Trace}
 * notes at which offset of its text each instruction stands. {@code DebugInfo} later puts {@code
 * .loc} and labels at those offsets, so the instructions never depend on it.
 */
@NullMarked
package dev.heddle.emit.debug;

import org.jspecify.annotations.NullMarked;
