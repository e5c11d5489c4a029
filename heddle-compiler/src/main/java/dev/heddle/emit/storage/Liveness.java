package dev.heddle.emit.storage;

import static dev.heddle.emit.storage.Variables.NO_VARIABLE;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.emit.select.Assembly;
import dev.heddle.emit.select.Selector;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;

/** Finds where chosen variables are live, each by a walk back from its uses. */
final class Liveness {
  private final Body body;
  private final BlockOrder layout;
  private final Variables variables;
  private final boolean[] chosen;
  private final IntList found = new IntList(64);
  private final IntGroups uses;
  private final Ranges.Collector collector = new Ranges.Collector();
  private final IntList blocks = new IntList();
  private final int[] lastUses;
  private final int[] visitors;
  private long steps;

  Liveness(BlockOrder layout, Variables variables, IntList wanted) {
    this.body = layout.cfg().body();
    this.layout = layout;
    this.variables = variables;
    layout.number();
    chosen = new boolean[variables.count()];
    for (int i = 0; i < wanted.size(); i++) {
      chosen[wanted.get(i)] = true;
    }
    for (int place = 0; place < layout.size(); place++) {
      for (int user = body.first(layout.block(place)); user != NONE; user = body.next(user)) {
        noteOperands(user);
      }
    }
    uses = new IntGroups(chosen.length, found);
    lastUses = new int[body.blockCount()];
    visitors = new int[body.blockCount()];
  }

  /** How much work the walks have been so far. */
  long steps() {
    return steps;
  }

  Ranges of(int variable) {
    int owner = variables.owner(variable);
    if (body.is(owner, Op.PHI) && variable == variables.inbox(owner)) {
      addInbox(owner);
    } else {
      addLife(variable, owner);
      Assembly assembly = variables.selection.assembly(owner);
      if (assembly != null) {
        int argument = assembly.tiedArgument(variable - variables.of(owner));
        if (argument != Assembly.ABSENT) {
          int copy = layout.position(owner) + BlockOrder.COPY;
          collector.add(copy, copy, holder(body.operand(owner, argument)));
        }
      }
    }
    return collector.take();
  }

  private void noteOperands(int user) {
    int count = body.operandCount(user);
    if (body.is(user, Op.PHI)) {
      for (int i = 0; i < count; i++) {
        int from = body.incomingBlock(user, i);
        if (layout.cfg().isReachable(from)) {
          note(body.operand(user, i), body.last(from), BlockOrder.COPY);
        }
      }
    } else if (!variables.isFree(user) && !Selector.readsParamSpace(body, user)) {
      Assembly assembly = variables.selection.assembly(user);
      for (int i = 0; i < count; i++) {
        boolean tied = assembly != null && assembly.isTied(i);
        note(body.operand(user, i), user, tied ? BlockOrder.COPY : BlockOrder.READ);
      }
    }
  }

  /** Lists nest two deep at most: a tuple among the pieces of an argument. */
  private void note(int value, int user, int moment) {
    int first = variables.of(value);
    if (first == NO_VARIABLE) {
      for (int i = variables.isList(value) ? body.operandCount(value) : 0; i > 0; i--) {
        note(body.operand(value, i - 1), user, moment);
      }
      return;
    }
    Type type = body.type(value);
    int end = first + (type.isVector() && variables.isSplit(type) ? type.lanes() : 1);
    for (int variable = first; variable < end; variable++) {
      if (chosen[variable]) {
        found.add(variable);
        found.add(user * 2 + moment);
      }
    }
  }

  private void addInbox(int phi) {
    int start = layout.start(body.block(phi));
    collector.add(start, start, variables.of(phi));
    for (int i = 0; i < body.operandCount(phi); i++) {
      int from = body.incomingBlock(phi, i);
      int value = body.operand(phi, i);
      if (layout.cfg().isReachable(from) && !body.is(value, Op.UNDEF)) {
        collector.add(layout.position(body.last(from)), layout.end(from), holder(value));
      }
    }
  }

  private void addLife(int variable, int owner) {
    int home = body.is(owner, Op.PARAM) ? Body.ENTRY : body.block(owner);
    int birth = birth(owner, home);
    blocks.clear();
    reach(home, birth, variable);
    for (int i = 0; i < uses.count(variable); i++) {
      int user = uses.get(variable, i) / 2;
      reach(body.block(user), layout.position(user) + uses.get(variable, i) % 2, variable);
    }
    Cfg cfg = layout.cfg();
    for (int next = 1; next < blocks.size(); next++) {
      int block = blocks.get(next);
      for (int i = 0; i < cfg.predecessorCount(block); i++, steps++) {
        reach(cfg.predecessor(block, i), layout.end(cfg.predecessor(block, i)), variable);
      }
    }
    for (int i = 0; i < blocks.size(); i++) {
      int block = blocks.get(i);
      collector.add(block == home ? birth : layout.start(block), lastUses[block], variable);
    }
  }

  /** What is printed as several statements may write a result while it still reads operands. */
  private int birth(int owner, int home) {
    return switch (body.op(owner)) {
      case PARAM, PHI -> layout.start(home);
      case ASM, INTRINSIC, ADD_CHAIN, SUB_CHAIN -> layout.position(owner) + BlockOrder.READ;
      default -> layout.position(owner) + BlockOrder.WRITE;
    };
  }

  private void reach(int block, int position, int variable) {
    if (visitors[block] != variable) {
      visitors[block] = variable;
      lastUses[block] = position;
      blocks.add(block);
    } else {
      lastUses[block] = Math.max(lastUses[block], position);
    }
  }

  /** What stands for a value in a range. Constants count down, so as not to meet a variable. */
  private int holder(int value) {
    return variables.of(value) != NO_VARIABLE ? variables.of(value) : -value;
  }
}
