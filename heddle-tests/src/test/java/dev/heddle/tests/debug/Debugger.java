package dev.heddle.tests.debug;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.run.PtxModule;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.tests.debug.PtxDwarf.Variable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs one thread of a kernel on the simulator, and sees at each store to the global {@code probe}
 * what a debugger would. It turns each variable's DWARF location into PTX that logs its bytes.
 */
final class Debugger {
  private static final int LOG_SIZE = 1 << 20;
  private static final int LARGEST_VARIABLE = 64;

  // The operations that have an operand, or that say what kind of location it is.
  private static final int ADDRESS = 0x03;
  private static final int UNSIGNED = 0x10;
  private static final int NOT = 0x20;
  private static final int PLUS_CONSTANT = 0x23;
  private static final int ZERO = 0x30;
  private static final int REGISTER = 0x90;
  private static final int REGISTER_PLUS = 0x92;
  private static final int PIECE = 0x93;
  private static final int STACK_VALUE = 0x9f;

  private static final Map<Integer, String> ARITHMETIC =
      Map.of(
          0x1a,
          "and.b64",
          0x1b,
          "div.s64",
          0x1c,
          "sub.s64",
          0x1d,
          "rem.u64",
          0x1e,
          "mul.lo.s64",
          0x21,
          "or.b64",
          0x22,
          "add.s64",
          0x27,
          "xor.b64");
  private static final Map<Integer, String> SHIFTS =
      Map.of(0x24, "shl.b64", 0x25, "shr.u64", 0x26, "shr.s64");
  private static final Map<Integer, String> COMPARISONS =
      Map.of(0x29, "eq", 0x2a, "ge", 0x2b, "gt", 0x2c, "le", 0x2d, "lt", 0x2e, "ne");
  private static final Map<Long, String> SPACES =
      Map.of(4L, ".const", 5L, ".global", 6L, ".local", 7L, ".param", 8L, ".shared");
  private static final Map<String, String> WIDENINGS =
      Map.of(
          "%p", "selp.b64 %s, 1, 0, %s",
          "%rs", "cvt.u64.u16 %s, %s",
          "%r", "cvt.u64.u32 %s, %s",
          "%rd", "mov.b64 %s, %s");

  /** One byte of a variable. */
  record Cell(String variable, long offset) {}

  /** What a byte holds, and whether it was read from memory. */
  record Sight(byte value, boolean inMemory) {}

  /** One visit of a probe, which stands at a line of the PTX. */
  record Stop(int line, Map<Cell, Sight> sights) {}

  private record Logged(Cell cell, boolean inMemory) {}

  private final PtxDwarf dwarf;
  private final StringBuilder code = new StringBuilder();

  /** By the line of a probe: what it logs after its line number. */
  private final Map<Integer, List<Logged>> probes = new HashMap<>();

  private List<Logged> logged = new ArrayList<>();

  /** How many registers of the expression stack are in use. */
  private int depth;

  Debugger(String ptx) {
    List<String> lines = ptx.lines().toList();
    dwarf = new PtxDwarf(lines);
    for (int line = 0; line < lines.size(); line++) {
      if (lines.get(line).contains("[probe]")) {
        probe(line);
      }
      code.append(lines.get(line)).append('\n');
      if (lines.get(line).startsWith(".address_size")) {
        emit(".global .align 8 .b8 log[%d]; .global .u64 logged", 2 * LOG_SIZE);
      }
    }
  }

  /** The stops in order, as far as the log has room. */
  List<Stop> run(String kernel, SimulatorOptions options) {
    try (Device device = Device.simulator(options)) {
      PtxModule module = device.load(code.toString());
      module.kernel(kernel).launch(Launch.of(1, 1));
      ByteBuffer log = ByteBuffer.wrap(module.variable("log").toByteArray()).order(LITTLE_ENDIAN);
      List<Stop> stops = new ArrayList<>();
      for (int line = log.getInt(); line != 0 && log.position() < LOG_SIZE; line = log.getInt()) {
        Map<Cell, Sight> sights = new HashMap<>();
        for (Logged next : requireNonNull(probes.get(line))) {
          sights.put(next.cell, new Sight(log.get(), next.inMemory));
        }
        stops.add(new Stop(line + 1, sights));
        log.position(log.position() + 3 & -4);
      }
      return stops;
    }
  }

  private void probe(int line) {
    logged = new ArrayList<>();
    probes.put(line, logged);
    emit("{ .reg .b64 %%s<16>, %%used, %%at; .reg .b32 %%byte; .reg .pred %%holds");
    emit("ld.global.u64 %%used, [logged]; mov.u64 %%at, log; add.s64 %%at, %%at, %%used");
    emit("st.global.u32 [%%at], %d", line);
    for (Variable variable : dwarf.variablesAt(line)) {
      if (variable.location() instanceof ByteBuffer expression) {
        evaluate(variable, expression.duplicate().order(LITTLE_ENDIAN));
      } else {
        emit("mov.b64 %s, %d", push(), variable.location());
        log(variable, 0, variable.size(), false);
      }
    }
    emit("add.s64 %%used, %%used, %d", 4 + logged.size() + 3 & -4);
    emit("min.u64 %%used, %%used, %d; st.global.u64 [logged], %%used", LOG_SIZE);
    code.append("}\n");
  }

  private void evaluate(Variable variable, ByteBuffer in) {
    long offset = 0;
    boolean inMemory = true;
    while (in.hasRemaining()) {
      int operation = in.get() & 0xff;
      if (operation == PIECE) {
        long size = PtxDwarf.leb128(in, false);
        log(variable, offset, offset + size, inMemory);
        offset += size;
      } else if (operation != STACK_VALUE) {
        compute(operation, in);
      }
      inMemory = operation != STACK_VALUE && operation != REGISTER;
    }
    log(variable, offset, variable.size(), inMemory);
  }

  private void compute(int operation, ByteBuffer in) {
    switch (operation) {
      case ADDRESS -> emit("mov.u64 %s, %s", push(), dwarf.symbol(in.getLong()));
      case UNSIGNED -> emit("mov.b64 %s, %d", push(), PtxDwarf.leb128(in, false));
      case ZERO -> emit("mov.b64 %s, 0", push());
      case REGISTER, REGISTER_PLUS -> {
        String name =
            new String(BigInteger.valueOf(PtxDwarf.leb128(in, false)).toByteArray(), US_ASCII);
        emit(requireNonNull(WIDENINGS.get(name.replaceAll("\\d", "")), name), push(), name);
      }
      case NOT -> emit("not.b64 %1$s, %1$s", top());
      case PLUS_CONSTANT -> {}
      default -> combine(operation);
    }
    if (operation == PLUS_CONSTANT || operation == REGISTER_PLUS) {
      emit("add.s64 %1$s, %1$s, %2$d", top(), PtxDwarf.leb128(in, operation == REGISTER_PLUS));
    }
  }

  private void combine(int operation) {
    String right = top();
    depth--;
    if (COMPARISONS.containsKey(operation)) {
      emit("setp.%s.s64 %%holds, %s, %s", COMPARISONS.get(operation), top(), right);
      emit("selp.b64 %s, 1, 0, %%holds", top());
    } else if (SHIFTS.containsKey(operation)) {
      emit("cvt.u32.u64 %%byte, %s; %s %3$s, %3$s, %%byte", right, SHIFTS.get(operation), top());
    } else {
      String name = requireNonNull(ARITHMETIC.get(operation), "operation " + operation);
      emit("%s %2$s, %2$s, %3$s", name, top(), right);
    }
  }

  /** Logs some bytes of a variable from the top of the stack, if any, and empties the stack. */
  private void log(Variable variable, long start, long end, boolean inMemory) {
    long last = Math.min(Math.min(end, variable.size()), LARGEST_VARIABLE);
    for (long at = start; depth > 0 && at < last; at++) {
      if (inMemory) {
        String space = SPACES.getOrDefault(variable.addressClass(), "");
        emit("ld%s.u8 %%byte, [%s+%d]", space, top(), at - start);
      } else {
        emit("cvt.u32.u64 %%byte, %1$s; shr.u64 %1$s, %1$s, 8", top());
      }
      emit("st.global.u8 [%%at+%d], %%byte", 4 + logged.size());
      logged.add(new Logged(new Cell(variable.name(), at), inMemory));
    }
    depth = 0;
  }

  private String push() {
    depth++;
    return top();
  }

  private String top() {
    return "%s" + depth;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void emit(String format, Object... arguments) {
    code.append(format.formatted(arguments)).append(";\n");
  }
}
