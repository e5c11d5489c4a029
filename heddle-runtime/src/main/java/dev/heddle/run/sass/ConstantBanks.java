package dev.heddle.run.sass;

import dev.heddle.run.Dim3;
import dev.heddle.run.Limit;
import dev.heddle.run.sass.cubin.Cubin;
import dev.heddle.run.sass.isa.Environment;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Space;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A kernel's constant banks. In bank 0 the driver describes the launch, and puts the arguments. */
final class ConstantBanks implements Environment {
  private static final int BANKS = 32;

  /** The bank of the module's {@code .const} variables. */
  private static final int VARIABLES = 3;

  // Places in bank 0, as ptxas's code for sm_80 uses them.
  private static final int BLOCK_SIZE = 0x0;
  private static final int GRID_SIZE = 0xc;
  private static final int SHARED_WINDOW = 0x18;
  private static final int LOCAL_WINDOW = 0x20;
  private static final int DYNAMIC_SHARED_BYTES = 0x2c;
  private static final int OWN_ADDRESS = 0x40;
  private static final int VARIABLES_ADDRESS = 0x50;
  private static final int ENVIRONMENT_REGISTERS = 0x88;
  private static final int MULTIPROCESSORS = 0x10c;
  private static final int OWN_SIZE = 0x12c;

  private final Cubin cubin;
  private final Linker linker;
  private final Region[] banks = new Region[BANKS];
  private final long foreseenStackBytes;
  private final long staticSharedBytes;

  ConstantBanks(Cubin cubin, Linker linker, String kernel) {
    this.cubin = cubin;
    this.linker = linker;
    Arrays.setAll(banks, number -> linker.bank(number, kernel));
    foreseenStackBytes = cubin.stackBytes(kernel);
    staticSharedBytes = cubin.section(".nv.shared." + kernel).size();
  }

  /** Fills bank 0 for a launch. */
  void describe(Grid grid, PtxFunction kernel) {
    Region bank = banks[0];
    put(BLOCK_SIZE, grid.launch().block());
    put(GRID_SIZE, grid.launch().grid());
    bank.store(SHARED_WINDOW, Long.BYTES, Windows.startOf(Space.SHARED));
    bank.store(LOCAL_WINDOW, Long.BYTES, Windows.startOf(Space.LOCAL));
    bank.store(DYNAMIC_SHARED_BYTES, Integer.BYTES, grid.launch().sharedBytes());
    bank.store(OWN_ADDRESS, Long.BYTES, Windows.startOf(Space.CONST) + bank.base());
    bank.store(
        VARIABLES_ADDRESS, Long.BYTES, Windows.startOf(Space.CONST) + banks[VARIABLES].base());
    for (int i = 1; i <= 2; i++) {
      bank.store(ENVIRONMENT_REGISTERS + 4L * i, Integer.BYTES, grid.environmentRegister(i));
    }
    bank.store(MULTIPROCESSORS, Integer.BYTES, 1);
    bank.store(OWN_SIZE, Integer.BYTES, bank.size());
    for (int i = 0; i < kernel.parameters().size(); i++) {
      Region argument = Objects.requireNonNull(grid.argument(kernel.parameters().get(i)));
      bank.view(cubin.parameterOffset(kernel.name(), i), argument.size())
          .copyFrom(argument.view(0, argument.size()));
    }
  }

  @Override
  public long constant(int bank, long offset, int bytes) {
    Region region = bank >= 0 && bank < BANKS ? banks[bank] : Region.NONE;
    long value = 0;
    for (int i = 0; i < bytes && offset >= 0 && offset + i < region.size(); i++) {
      value |= (region.load(offset + i, 1) & 0xff) << (Byte.SIZE * i);
    }
    return value;
  }

  @Override
  public OptionalLong addressOf(String symbol) {
    return linker.addressOf(symbol);
  }

  @Override
  public @Nullable String systemCall(long address) {
    return linker.functionAt(address);
  }

  @Override
  public long stackBytes(Grid grid) {
    long wanted = foreseenStackBytes + grid.image().memory().limit(Limit.STACK);
    return Math.min(wanted, Limit.STACK.maxBytes());
  }

  @Override
  public long sharedBytes(Grid grid) {
    return staticSharedBytes + grid.launch().sharedBytes();
  }

  private void put(int offset, Dim3 shape) {
    banks[0].store(offset, Integer.BYTES, shape.x());
    banks[0].store(offset + Integer.BYTES, Integer.BYTES, shape.y());
    banks[0].store(offset + 2 * Integer.BYTES, Integer.BYTES, shape.z());
  }
}
