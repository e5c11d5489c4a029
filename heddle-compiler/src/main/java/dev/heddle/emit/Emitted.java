package dev.heddle.emit;

import dev.heddle.emit.ptx.ParamSlot;
import java.util.List;

/**
 * A module's PTX.
 *
 * @param text the PTX, one char for each byte
 * @param version the version that it declares, times ten
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over once, and never compared.
public record Emitted(byte[] text, int version, List<Entry> kernels) {
  /** A kernel under its name in the PTX, with what a launch must pass. */
  public record Entry(String name, List<ParamSlot> parameters) {}
}
