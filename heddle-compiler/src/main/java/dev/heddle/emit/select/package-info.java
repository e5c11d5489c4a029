/**
 * Rewrites a body until one instruction of the IR is one of PTX. Flags, immediates and payloads
 * keep their meaning: what else the printers need stands in the selector's tables. Three type rules
 * are relaxed, as in PTX:
 *
 * <ul>
 *   <li>A shift's amount is an i32, whatever it shifts.
 *   <li>{@code BUILD} and {@code EXTRACT} treat an i64 as two i32.
 *   <li>A load, piece or store may have a register wider than its {@link
 *       dev.heddle.emit.select.MemorySelection#narrowType memory}.
 * </ul>
 */
@NullMarked
package dev.heddle.emit.select;

import org.jspecify.annotations.NullMarked;
