package dev.heddle.emit.debug;

import dev.heddle.target.AddressSpace;
import org.jspecify.annotations.Nullable;

/** Where the values of a printed function are kept. */
public interface Homes {
  /** Stands for no register, and for contents that are no value's. */
  int NOTHING = 0;

  /** Memory that PTX calls by name. */
  record Symbol(String name, AddressSpace space) {}

  /** Hears what an instruction does to registers. */
  interface Writes {
    void write(int register, int contents);

    /** The register keeps its bits, which from now on count as other contents. */
    void rename(int register, int contents);
  }

  /** The one register that is given all of a value. Other values may take turns in it. */
  int register(int value);

  /** A number that only values with the same bits share. */
  int contents(int value);

  String name(int register);

  /** The memory at whose start a pointer points. */
  @Nullable Symbol pointee(int pointer);

  /** The memory in which a kernel's parameter arrives. */
  @Nullable Symbol argument(int value);

  /** Reports the registers that an instruction writes, or that a parameter is loaded into. */
  void report(int value, Writes writes);
}
