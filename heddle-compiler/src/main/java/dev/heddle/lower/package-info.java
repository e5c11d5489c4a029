/**
 * Rewrites IR as IR that PTX can express. What follows is all that the emitter has to handle.
 * {@link LoweredRules} checks it under {@code --verify-each}.
 *
 * <h2>Types</h2>
 *
 * <ul>
 *   <li><b>Scalars:</b> i1, i16, i32, i64, half, bfloat, float, double and pointers.
 *   <li><b>i8</b> is the low byte of a register whose other bits are unknown. It is only a constant
 *       or comes from a load, {@code PIECE}, {@code TRUNC}, {@code EXTRACT} or an extended i1, and
 *       only goes to a store, {@code PIECES}, {@code ZEXT}, {@code SEXT}, {@code TRUNC} or {@code
 *       BUILD}.
 *   <li><b>Packed vectors</b> fill one register: two half, bfloat or i16, four i8, and two floats
 *       on a target that has {@code F32X2}. They may be built, extracted from, cast to and from
 *       other types of their width, loaded, stored, selected by an i1, frozen and merged by phis.
 *   <li><b>Tuples</b> are the other vectors, of 2, 4 or 8 i32, i64, float or double. They are the
 *       registers of one vector access: a load, {@code PIECE}, {@code BUILD}, zero or undef makes
 *       one, and a store, {@code PIECES} or {@code EXTRACT} takes it.
 *   <li><b>Flat structs</b> are results of intrinsics, assembly, carry chains and {@code CMPXCHG},
 *       which only {@code EXTRACT} reads. Only field 0 of a {@code CMPXCHG} is read.
 *   <li><b>i128</b> is a {@code .b128} register of an atomic access or of assembly. {@code PIECES}
 *       makes one from two i64, and {@code PIECE} reads one of them.
 * </ul>
 *
 * <h2>Operations</h2>
 *
 * <ul>
 *   <li>On i1: {@code AND}, {@code OR}, {@code XOR}, {@code SELECT} and integer casts.
 *   <li>On i16, i32 and i64: all integer operations, but {@code CTLZ}, {@code CTPOP} and {@code
 *       BITREVERSE} not on i16; {@code BSWAP}, {@code FSHL} and {@code FSHR} only on i32; and no
 *       {@code CTTZ}.
 *   <li>On float and double: all but {@code FREM}. The precision of division and square root,
 *       {@code .ftz} and contraction are the emitter's to choose.
 *   <li>{@code MINIMUM}, {@code MAXIMUM}, and arithmetic and conversions on half, bfloat and packed
 *       vectors remain only where the target has one instruction for them at its current PTX
 *       version. Comparisons and conversions are scalar, but for {@code FPTRUNC} of a tuple of two
 *       floats, which is {@code cvt.rn.f16x2.f32} or its bfloat twin.
 *   <li>No {@code INSERT}, run-time lane, {@code MEMCPY}, {@code MEMMOVE}, {@code MEMSET}, {@code
 *       BUILTIN}, {@code VA_START} or {@code VA_ARG} remains. Stack operations, casts between
 *       spaces and switches on i16, i32 and i64 do.
 * </ul>
 *
 * <h2>Calls</h2>
 *
 * Signatures keep their types. A parameter, argument or result of i32, i64, float, double or a
 * pointer that is not {@code byval} stays as it is. Any other argument or returned value is a
 * {@code PIECES}, and any other parameter or call result is read only by {@code PIECE} and {@code
 * PARAM_ADDRESS}. Small integers are already extended to fill their slot. Pieces rely on the slot's
 * stated alignment, or else its type's. A variadic call has one argument after the fixed ones, the
 * pointer that the callee reads with {@code VA_BUFFER}.
 *
 * <h2>Memory</h2>
 *
 * Every access is aligned to its size, and is one instruction. Its {@code Access} spells the
 * modifiers, and no rule of the memory model is left to apply:
 *
 * <ul>
 *   <li>A load or store that is not atomic is plain or {@code .volatile}. An atomic one is {@code
 *       .relaxed} (monotonic), {@code .acquire} or {@code .release} with its scope, and {@code
 *       .mmio} as well if it is volatile. An unordered one has none of these, and only stays whole.
 *       Local, constant and param memory have no {@code .volatile}, so there it is not printed.
 *   <li>An {@code atom} has those or {@code .acq_rel}. Unordered stands for no ordering modifier,
 *       and thread scope for no scope modifier. Its operation is one that PTX has for the type.
 *   <li>A fence at thread scope prints nothing. An unordered one is {@code membar}, and the others
 *       are {@code fence.acquire}, {@code .release}, {@code .acq_rel} and {@code .sc}.
 * </ul>
 *
 * {@code .b128}, {@code .cluster}, {@code .shared::cluster}, {@code cvta.param} and 64-bit carry
 * chains may need the emitter to raise a PTX version that the user left open.
 */
@NullMarked
package dev.heddle.lower;

import org.jspecify.annotations.NullMarked;
