package dev.heddle.emit.storage;

import static dev.heddle.emit.storage.Variables.NO_VARIABLE;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.select.Assembly;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Lets the two sides of a copy share a register where they never hold different values at once.
 * Copies come from phis and from tied operands of assembly. The latter go first, since a copy of a
 * {@code wgmma} accumulator that is still in flight would read it too early.
 */
public final class Coalescer {
  private final Body body;
  private final BlockOrder layout;
  private final Variables variables;
  private final IntList copies = new IntList();
  private final int[] leaders;

  private Coalescer(BlockOrder layout, Variables variables) {
    this.body = layout.cfg().body();
    this.layout = layout;
    this.variables = variables;
    leaders = new int[variables.count()];
    for (int variable = 0; variable < leaders.length; variable++) {
      leaders[variable] = variable;
    }
  }

  /** For each variable, the one whose register it takes. */
  public static int[] leaders(BlockOrder layout, Variables variables) {
    Coalescer coalescer = new Coalescer(layout, variables);
    if (coalescer.body.mayContain(Op.ASM)) {
      coalescer.findTies();
    }
    coalescer.findPhiCopies(true);
    coalescer.findPhiCopies(false);
    if (!coalescer.copies.isEmpty()) {
      coalescer.merge();
    }
    return coalescer.leaders;
  }

  private void findTies() {
    for (int place = 0; place < layout.size(); place++) {
      for (int value = body.first(layout.block(place)); value != NONE; value = body.next(value)) {
        Assembly assembly = variables.selection.assembly(value);
        if (assembly != null) {
          findTies(value, assembly);
        }
      }
    }
  }

  private void findTies(int statement, Assembly assembly) {
    Type result = body.type(statement);
    for (int field = 0; field < assembly.fieldCount(); field++) {
      int argument = assembly.tiedArgument(field);
      if (argument != Assembly.ABSENT) {
        int input = body.operand(statement, argument);
        Type output = result.isAggregate() ? result.element(field) : result;
        if (RegisterClass.of(output) == RegisterClass.of(body.type(input))) {
          addCopy(variables.of(statement) + field, variables.of(input));
        }
      }
    }
  }

  /** Later blocks go first, which favours inner loops. */
  private void findPhiCopies(boolean backEdges) {
    for (int place = layout.size() - 1; place > 0; place--) {
      for (int phi = body.first(layout.block(place)); body.is(phi, Op.PHI); phi = body.next(phi)) {
        if (backEdges) {
          addCopy(variables.of(phi), variables.inbox(phi));
        }
        for (int i = 0; i < body.operandCount(phi); i++) {
          int from = body.incomingBlock(phi, i);
          if (layout.cfg().isReachable(from) && (layout.place(from) >= place) == backEdges) {
            addCopy(variables.inbox(phi), variables.of(body.operand(phi, i)));
          }
        }
      }
    }
  }

  private void addCopy(int to, int from) {
    if (from != NO_VARIABLE) {
      copies.add(to);
      copies.add(from);
    }
  }

  private void merge() {
    Liveness liveness = new Liveness(layout, variables, copies);
    @Nullable Ranges[] occupied = new Ranges[leaders.length];
    long steps = 0;
    for (int i = 0; i < copies.size() && steps + liveness.steps() < layout.budget(); i += 2) {
      int a = find(copies.get(i));
      int b = find(copies.get(i + 1));
      if (a != b) {
        Ranges first = ranges(a, occupied, liveness);
        Ranges second = ranges(b, occupied, liveness);
        steps += (first.count() + second.count()) / 4;
        Ranges both = first.union(second);
        if (both != null) {
          leaders[b] = a;
          occupied[a] = both;
          occupied[b] = null;
        }
      }
    }
    for (int i = 0; i < copies.size(); i++) {
      leaders[copies.get(i)] = find(copies.get(i));
    }
  }

  private static Ranges ranges(int leader, @Nullable Ranges[] occupied, Liveness liveness) {
    Ranges ranges = occupied[leader];
    if (ranges == null) {
      ranges = liveness.of(leader);
      occupied[leader] = ranges;
    }
    return ranges;
  }

  private int find(int variable) {
    int leader = variable;
    while (leaders[leader] != leader) {
      leaders[leader] = leaders[leaders[leader]];
      leader = leaders[leader];
    }
    return leader;
  }
}
