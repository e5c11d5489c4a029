package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.ptx.Statement;

/**
 * One instruction that is being decoded.
 *
 * @param address where it is
 * @param guard its guard, which is {@code PT} if it has none
 */
record Decoder(
    KernelCode kernel,
    Statement origin,
    int address,
    Token guard,
    Mnemonic mnemonic,
    Arguments operands,
    Steps steps) {}
