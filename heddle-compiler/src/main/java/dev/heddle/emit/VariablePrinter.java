package dev.heddle.emit;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.ModuleContext;
import dev.heddle.emit.ptx.Needs;
import dev.heddle.emit.ptx.ParamSlot;
import dev.heddle.emit.ptx.Streamer;
import dev.heddle.emit.ptx.Streamer.Visibility;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.Initializer.Address;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;
import java.util.List;

/** Prints the variables of a module with their initialisers. */
final class VariablePrinter {
  // The fields of an OpenCL sampler's value.
  private static final List<String> ADDRESS_MODES =
      List.of("wrap", "clamp_to_border", "clamp_to_edge", "wrap", "mirror");
  private static final int ADDRESS_MODE = 7;
  private static final int NORMALIZED = 8;
  private static final int LINEAR = 16;

  private final ModuleContext module;
  private final Streamer out;
  private final Needs needs;

  VariablePrinter(ModuleContext module, Streamer out, Needs needs) {
    this.module = module;
    this.out = out;
    this.needs = needs;
  }

  void print(VariableOrder order) {
    for (Variable variable : order.announced()) {
      print(variable, Visibility.EXTERN);
    }
    for (Variable variable : order.ordered()) {
      print(
          variable, order.exposed().contains(variable) ? Visibility.VISIBLE : visibility(variable));
    }
  }

  private void print(Variable variable, Visibility visibility) {
    Initializer stated = variable.initializer();
    Initializer contents = stated == null ? Initializer.ZERO : stated;
    try {
      checkSpace(variable, contents);
      out.beginVariable(visibility, variable.space());
      String name = module.names().of(variable);
      switch (variable.role()) {
        case TEXTURE -> out.handle(ParamSlot.Form.TEXTURE, name);
        case SURFACE -> out.handle(ParamSlot.Form.SURFACE, name);
        case SAMPLER -> sampler(variable, name, contents.read(0, 4));
        case DATA, MANAGED -> data(variable, name, contents, visibility != Visibility.EXTERN);
      }
      out.endDeclaration();
    } catch (CompileError error) {
      throw error.at(variable.position(), null);
    }
  }

  private Visibility visibility(Variable variable) {
    if (variable.isDeclaration()) {
      return Visibility.EXTERN;
    }
    return switch (variable.linkage()) {
      case EXTERNAL -> Visibility.VISIBLE;
      case INTERNAL -> Visibility.INTERNAL;
      case COMMON ->
          variable.space() == AddressSpace.GLOBAL && module.target().has(Feature.COMMON)
              ? Visibility.COMMON
              : Visibility.WEAK;
      default -> Visibility.WEAK;
    };
  }

  private static void checkSpace(Variable variable, Initializer contents) {
    if (variable.space() == AddressSpace.SHARED) {
      if (!contents.isZero()) {
        throw new CompileError(
            variable + " is in shared memory, which cannot have an initial value; use undef");
      }
    } else if (!hasFixedAddress(variable)) {
      throw new CompileError(
          variable
              + (variable.space() == AddressSpace.FOREIGN
                  ? " is in an address space that NVPTX lacks"
                  : " is in address space " + variable.space().number())
              + ", but a variable must be in global (1), shared (3) or constant (4) memory");
    }
  }

  private static boolean hasFixedAddress(Variable variable) {
    return variable.space() == AddressSpace.GLOBAL || variable.space() == AddressSpace.CONSTANT;
  }

  private void sampler(Variable variable, String name, long state) {
    out.handle(ParamSlot.Form.SAMPLER, name);
    if (!variable.isDeclaration()) {
      int mode = (int) state & ADDRESS_MODE;
      if (mode >= ADDRESS_MODES.size()) {
        throw new CompileError("the sampler " + variable + " has no addressing mode " + mode);
      }
      String filter = (state & LINEAR) != 0 ? "linear" : "nearest";
      out.samplerState(ADDRESS_MODES.get(mode), filter, (state & NORMALIZED) != 0);
    }
  }

  private void data(Variable variable, String name, Initializer contents, boolean defined) {
    if (variable.role() == Variable.Role.MANAGED) {
      needs.feature(Feature.MANAGED, "the managed variable " + variable);
      out.managed();
    }
    Type type = variable.type();
    long size = Math.max(type.size(), variable.isDeclaration() ? 0 : 1);
    int unit = elementSize(type, size, contents.addresses());
    boolean array = !type.isScalar() || unit != size;
    if (array) {
      out.array(variable.alignment(), unit, name, size / unit);
    } else {
      out.scalar(variable.alignment(), unit, name);
    }
    if (defined && !contents.isZero()) {
      out.beginInitializer(array);
      if (type == Type.I1) {
        out.numberElement(0xFF); // As llc has it. Loads look at the lowest bit alone.
      } else {
        elements(variable, contents, unit);
      }
      out.endInitializer(array);
    }
  }

  /** An address must be a whole element, or else be spelled byte by byte with {@code mask()}. */
  private int elementSize(Type type, long size, List<Address> addresses) {
    if (addresses.isEmpty()) {
      return type.isScalar() && size <= 8 && Long.bitCount(size) == 1 ? (int) size : 1;
    }
    int unit = addresses.getFirst().size();
    boolean whole = (unit == 8 || unit == 4) && size % unit == 0;
    for (Address address : addresses) {
      whole &= address.size() == unit && address.offset() % unit == 0;
    }
    return whole ? unit : 1;
  }

  private void elements(Variable variable, Initializer contents, int unit) {
    long at = 0;
    for (Address address : contents.addresses()) {
      numbers(contents, at, address.offset(), unit);
      address(variable, address, unit);
      at = address.offset() + address.size();
    }
    long end = contents.length();
    while (end > at && contents.read(end - 1, 1) == 0) {
      end--;
    }
    numbers(contents, at, end, unit);
  }

  private void numbers(Initializer contents, long start, long end, int unit) {
    for (long at = start; at < end; at += unit) {
      out.numberElement(contents.read(at, unit));
    }
  }

  private void address(Variable holder, Address address, int unit) {
    Global target = address.target();
    if (target instanceof Variable variable ? !hasFixedAddress(variable) : address.addend() != 0) {
      throw new CompileError(
          "the initialiser of "
              + holder
              + " holds an address in "
              + target
              + ", which is not known until a kernel runs; store it at run time");
    }
    needs.symbol(target);
    String name = module.names().of(target);
    boolean generic = address.generic() && target instanceof Variable;
    if (unit > 1) {
      out.addressElement(name, generic, address.addend());
      return;
    }
    needs.feature(Feature.MASK_INITIALIZER, "an unaligned or short address in " + holder);
    for (int i = 0; i < address.size(); i++) {
      if (i < Long.BYTES) {
        out.addressByteElement(name, generic, address.addend(), i);
      } else {
        out.numberElement(0);
      }
    }
  }
}
