package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Control;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.machine.Routine.Value;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.ptx.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** {@code call}, of a named function or through a pointer that may differ by lane. */
final class Call extends Control {
  private final Program program;

  private final List<Value> results;
  private final List<Value> arguments;
  private final @Nullable PtxFunction named;
  private final int pointer;

  /** The callees that have been checked against the arguments. */
  private final Map<PtxFunction, Routine> checked = new ConcurrentHashMap<>();

  Call(Decoding d) {
    program = d.function().program();

    d.has("uni"); // llc puts it on calls in divergent code, so it promises nothing
    int next = d.operand(0) instanceof Operand.Group ? 1 : 0;
    results = next == 1 ? values(d, 0, true) : List.of();
    String callee = d.name(next++);
    named = d.operands().variable(callee) == null ? program.module().function(callee) : null;
    pointer = named == null ? d.operands().register(callee, Type.B64, false) : -1;
    boolean passes = next < d.operandCount() && d.operand(next) instanceof Operand.Group;
    arguments = passes ? values(d, next++, false) : List.of();
    if (named == null) {
      d.name(next); // the prototype, or the list of possible callees
    }
  }

  @Override
  public void execute(Warp warp, long[] r, int lanes) {
    if (named != null) {
      call(warp, r, lanes, named);
      return;
    }
    for (int rest = lanes; rest != 0; ) {
      long address = r[pointer + Lanes.first(rest)];
      int same = 0;
      for (int other = rest; other != 0; other &= other - 1) {
        same |= r[pointer + Lanes.first(other)] == address ? Integer.lowestOneBit(other) : 0;
      }
      PtxFunction callee = warp.grid().image().functionAt(address);
      if (callee == null) {
        String cause = "call through 0x" + Long.toHexString(address) + ", which is no function";
        throw new Halt(Fault.Kind.OUT_OF_BOUNDS, Lanes.first(same), cause);
      }
      call(warp, r, same, callee);
      rest &= ~same;
    }
  }

  private void call(Warp warp, long[] r, int lanes, PtxFunction callee) {
    if (!callee.isDefined()) {
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        callSystem(warp, r, Lanes.first(rest), callee.name());
      }
      return;
    }
    Routine routine = checked.get(callee);
    if (routine == null) {
      warp.worker().needsOrder();
      routine = check(callee, Lanes.first(lanes));
      checked.put(callee, routine);
    }
    warp.paths().call(lanes, routine, arguments, results);
  }

  private void callSystem(Warp warp, long[] r, int lane, String name) {
    long[] values = new long[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      long bits = r[arguments.get(i).slot() + lane];
      values[i] = arguments.get(i).bytes() == Integer.BYTES ? Type.U32.extend(bits) : bits;
    }
    long result = SystemCalls.call(name, warp, lane, values);
    if (!results.isEmpty()) {
      r[results.getFirst().slot() + lane] = result;
    }
  }

  private Routine check(PtxFunction callee, int lane) {
    if (callee.isKernel()) {
      throw new Halt(Fault.Kind.OTHER, lane, "call of the kernel " + callee.name());
    }
    Routine code = program.routine(callee);
    Routine.Layout layout = code.layout();
    if (!fit(arguments, layout.parameters())
        || (!results.isEmpty() && !fit(results, layout.results()))) {
      String passed = sizes(arguments) + " and takes " + sizes(results);
      String wanted = sizes(layout.parameters()) + " and gives " + sizes(layout.results());
      String cause =
          "the call passes " + passed + " bytes, but " + callee.name() + " takes " + wanted;
      throw new Halt(Fault.Kind.OTHER, lane, cause);
    }
    return code;
  }

  /** A number has no size of its own, and fits any scalar. */
  private static boolean fit(List<Value> actual, List<Value> formal) {
    boolean fits = actual.size() == formal.size();
    for (int i = 0; fits && i < actual.size(); i++) {
      long bytes = actual.get(i).bytes();
      fits = bytes == formal.get(i).bytes() || (bytes == 0 && formal.get(i).words() == 1);
      fits &= actual.get(i).predicate() == formal.get(i).predicate();
    }
    return fits;
  }

  private static List<Long> sizes(List<Value> values) {
    return values.stream().map(Value::bytes).toList();
  }

  private static List<Value> values(Decoding d, int operand, boolean written) {
    List<Value> values = new ArrayList<>();
    for (Operand element : ((Operand.Group) d.operand(operand)).elements()) {
      if (element instanceof Operand.Literal literal && !written) {
        values.add(new Value(d.slots().constant(literal.bits()), 0, false));
        continue;
      }
      Variable variable =
          element instanceof Operand.Name name ? d.operands().declared(name.text()) : null;
      boolean register = variable != null && variable.space() == Space.REGISTER;
      if (variable == null || (!register && !d.slots().isInRegisters(variable))) {
        throw d.error("a call passes only parameters, numbers and registers");
      }
      values.add(d.slots().valueOf(variable));
    }
    return values;
  }
}
