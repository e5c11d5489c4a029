package dev.heddle.run.sass;

import dev.heddle.run.DeviceException;
import dev.heddle.run.sass.cubin.Cubin;
import dev.heddle.run.sass.cubin.Cubin.Relocation;
import dev.heddle.run.sass.cubin.Cubin.Section;
import dev.heddle.run.sass.cubin.Cubin.Symbol;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Variable;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Puts a cubin's data into device memory, as the driver does.
 *
 * <p>A variable that the host can name keeps the region that its PTX gave it, so its bounds are
 * checked. It gets the cubin's bytes, since only those have the right addresses of functions.
 */
final class Linker {
  private static final String BANK = ".nv.constant";
  private static final int ALIGNMENT = 256;

  // The types of relocation.
  private static final int ADDRESS = 0x02;
  private static final int GENERIC_ADDRESS = 0x04;
  private static final int FUNCTION = 0x23;

  /** Eight types for each byte of an address, and then eight for those of a generic one. */
  private static final int FIRST_BYTE = 0x4c;

  private final Cubin cubin;
  private final Map<String, Integer> labels;
  private final ModuleImage image;
  private final Map<String, Region> banks = new HashMap<>();
  private final IdentityHashMap<Symbol, Region> variables = new IdentityHashMap<>();
  private final Map<String, Long> functions = new HashMap<>();
  private final Map<Long, String> functionNames = new HashMap<>();

  Linker(Cubin cubin, Map<String, Integer> labels, ModuleImage image) {
    this.labels = labels;
    this.cubin = cubin;
    this.image = image;
    for (Section section : cubin.sections()) {
      if (section.name().startsWith(BANK)) {
        String name = "constant bank " + section.name().substring(BANK.length());
        banks.put(section.name(), image.reserve(Space.CONST, name, section.size(), ALIGNMENT));
      }
    }
    cubin.symbols().forEach(this::place);
    cubin.sections().forEach(this::initialize);
  }

  /** Returns a constant bank, which is the kernel's own or else the module's. */
  Region bank(int number, String kernel) {
    Region own = banks.get(BANK + number + "." + kernel);
    return own != null ? own : banks.getOrDefault(BANK + number, Region.NONE);
  }

  OptionalLong addressOf(String name) {
    Integer code = labels.get(name);
    return code != null
        ? OptionalLong.of(code)
        : cubin.symbols().stream()
            .filter(symbol -> symbol.name().equals(name))
            .mapToLong(symbol -> resolve(symbol, false))
            .findFirst();
  }

  /** Returns the name of the function at an address, if the module only declares it. */
  @Nullable String functionAt(long address) {
    return functionNames.get(address);
  }

  /** Copies the constant variables, which the host may have written, to their bank. */
  void gatherConstants() {
    variables.forEach((symbol, region) -> {
      Region bank = bankOf(symbol);
      if (bank != null) {
        bank.view(symbol.offset(), symbol.size()).copyFrom(region.view(0, symbol.size()));
      }
    });
  }

  private void place(Symbol symbol) {
    Section section = symbol.section();
    if (!symbol.isVariable() || section == null) {
      return;
    }
    boolean global = section.name().startsWith(".nv.global");
    Variable declared = image.module().variable(symbol.name());
    if (declared != null && (global || bankOf(symbol) != null)) {
      variables.put(symbol, image.regionOf(declared));
    } else if (global) {
      variables.put(symbol, image.reserve(Space.GLOBAL, symbol.name(), symbol.size(), ALIGNMENT));
    }
  }

  private void initialize(Section section) {
    Region bank = banks.get(section.name());
    if (bank == null && !section.name().equals(".nv.global.init")) {
      return;
    }
    cubin.relocations(section).forEach(relocation -> relocate(section.contents(), relocation));
    MemorySegment bytes = MemorySegment.ofBuffer(section.contents());
    if (bank != null) {
      bank.view(0, bytes.byteSize()).copyFrom(bytes);
    }
    variables.forEach((symbol, region) -> {
      Section home = symbol.section();
      if (home != null && home.name().equals(section.name())) {
        region.view(0, symbol.size()).copyFrom(bytes.asSlice(symbol.offset(), symbol.size()));
      }
    });
  }

  private void relocate(ByteBuffer bytes, Relocation relocation) {
    int at = (int) relocation.offset();
    int type = relocation.type();
    int part = type - FIRST_BYTE;
    if (type == ADDRESS || type == GENERIC_ADDRESS || type == FUNCTION) {
      long address = resolve(relocation.symbol(), type == GENERIC_ADDRESS);
      bytes.putLong(at, bytes.getLong(at) + address + relocation.addend());
    } else if (part >= 0 && part < 2 * Long.BYTES) {
      long address = resolve(relocation.symbol(), part >= Long.BYTES) + relocation.addend();
      bytes.put(at, (byte) (address >>> (Byte.SIZE * (part % Long.BYTES))));
    } else {
      throw new DeviceException(
          "the sass device has no relocation of type %d, which ptxas uses for %s"
              .formatted(type, relocation.symbol().name()));
    }
  }

  private long resolve(Symbol symbol, boolean generic) {
    Region bank = bankOf(symbol);
    if (bank != null) {
      return symbol.offset() + (generic ? Windows.startOf(Space.CONST) + bank.base() : 0);
    }
    Region region = variables.get(symbol);
    if (region != null) {
      return region.base();
    }
    Integer code = labels.get(symbol.name());
    return code != null ? code : functions.computeIfAbsent(symbol.name(), this::number);
  }

  private long number(String function) {
    long address = image.memory().newFunctionAddress();
    functionNames.put(address, function);
    return address;
  }

  private @Nullable Region bankOf(Symbol symbol) {
    Section section = symbol.section();
    return section == null ? null : banks.get(section.name());
  }
}
