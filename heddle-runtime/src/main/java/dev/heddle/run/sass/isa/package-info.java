/**
 * The instructions of sm_80, decoded into steps of the simulator's machine.
 *
 * <p>{@link dev.heddle.run.sass.isa.Opcodes} is the table, and each {@code Unit} holds one family.
 * NVIDIA does not document these instructions. Their meaning here is the one under which ptxas's
 * code computes what its PTX does.
 */
@NullMarked
package dev.heddle.run.sass.isa;

import org.jspecify.annotations.NullMarked;
