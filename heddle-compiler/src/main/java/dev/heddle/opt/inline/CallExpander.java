package dev.heddle.opt.inline;

import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.transform.Cloner;
import dev.heddle.transform.ControlFlow;
import dev.heddle.transform.Region;
import dev.heddle.util.IntList;

/**
 * Replaces calls by their callees' code, in one walk of each block. The walk hands over every
 * instruction, since a block with many calls would be quadratic if each call moved all the rest.
 */
final class CallExpander {
  private final Body body;
  private final Builder builder;

  /** Holds what is still to be walked, from a block's first inlined call on. */
  private int waiting = NO_BLOCK;

  private boolean rebuilding;

  /** By block of the caller: one more than the block that now has its terminator, or 0. */
  private final int[] replacements;

  CallExpander(Body body) {
    this.body = body;
    builder = new FoldingBuilder(body);
    replacements = new int[body.blockCount()];
  }

  void keep(int instruction) {
    if (rebuilding) {
      body.place(instruction, builder.block(), NONE);
    }
  }

  void finishBlock(int block) {
    if (rebuilding && builder.block() != block) {
      replacements[block] = builder.block() + 1;
    }
    rebuilding = false;
  }

  /** Tells the caller's phis where its blocks now end. */
  void finish() {
    ControlFlow.renamePredecessors(body, replacements);
  }

  /** {@code repeats} says whether the call may be in a loop. */
  void expand(int call, Region callee, boolean repeats) {
    if (body.location(call) == null) {
      UnlocatedCalls.locate(body, call, callee.body().function());
    }
    if (!rebuilding) {
      setAside(call);
    }
    Cloner cloner = new Cloner(callee.body(), builder);
    cloner.inlineAt(body.location(call), repeats);
    builder.setPlace(body.position(call), body.location(call));
    IntList slots = new IntList();
    for (int i = 0; i < callee.body().parameterCount(); i++) {
      cloner.map(callee.body().parameter(i), argument(call, callee.body().function(), i, slots));
    }
    if (callee.blocks().length > 1) {
      startBlock();
    }
    int start = builder.block();
    int preceding = body.last(start);
    cloner.copy(callee, NO_BLOCK);
    if (!callee.body().mayContain(Op.LIFETIME_START)) {
      startLifetimes(cloner.slots(), start, preceding, slots);
    }
    builder.setPlace(body.position(call), body.location(call));
    int result = joinReturns(cloner.returns(), body.type(call));
    for (int i = 0; i < slots.size(); i++) {
      mark(builder, Op.LIFETIME_END, slots.get(i));
    }
    if (result == NONE) {
      body.remove(call);
    } else {
      body.replace(call, result);
    }
  }

  private void setAside(int call) {
    waiting = waiting == NO_BLOCK ? body.newBlock() : waiting;
    builder.atEnd(body.block(call));
    for (int value = call; value != NONE; ) {
      int next = body.next(value);
      body.place(value, waiting, NONE);
      value = next;
    }
    rebuilding = true;
  }

  /** No phi of a callee may name a block of the caller, since those are renamed at the end. */
  private void startBlock() {
    int block = body.newBlock();
    builder.jump(block);
    builder.atEnd(block);
  }

  /** A by-value argument gets its own copy. */
  private int argument(int call, Function callee, int index, IntList slots) {
    int argument = body.operand(call, index + 1);
    Parameter parameter = callee.signature().parameter(index);
    Type copied = parameter.byValue();
    if (copied == null) {
      return argument;
    }
    int stated = body.payload(call, Signature.class).parameter(index).alignment();
    int alignment = Math.max(parameter.alignment(), copied.alignment());
    int slot = builder.alloca(Type.PTR, copied.size(), alignment);
    slots.add(slot);
    mark(builder, Op.LIFETIME_START, slot);
    long access = Access.copy(alignment, stated != 0 ? stated : copied.alignment());
    builder.instruction(
        Op.MEMCPY, Type.VOID, 0, access, null, slot, argument, builder.i64(copied.size()));
    Type pointer = parameter.type();
    return pointer == Type.PTR ? slot : builder.cast(Op.SPACE_CAST, slot, pointer);
  }

  /** Without markers, a callee's slots would seem to carry values around the caller's loops. */
  private void startLifetimes(IntList copied, int block, int preceding, IntList slots) {
    int following = preceding == NONE ? body.firstAfterPhis(block) : body.next(preceding);
    while (body.is(following, Op.ALLOCA)) {
      following = body.next(following);
    }
    Builder marker = new Builder(body);
    marker.moveTo(block, following);
    for (int i = 0; i < copied.size(); i++) {
      mark(marker, Op.LIFETIME_START, copied.get(i));
      slots.add(copied.get(i));
    }
  }

  private static void mark(Builder at, Op marker, int slot) {
    at.instruction(marker, Type.VOID, 0, 0, null, slot);
  }

  /** Leaves the builder where the caller goes on, and returns the call's result or none. */
  private int joinReturns(IntList returns, Type type) {
    if (returns.size() == 2) {
      builder.atEnd(returns.get(0));
      return returns.get(1);
    }
    int join = body.newBlock();
    int result = NONE;
    if (!type.isVoid()) {
      result = returns.isEmpty() ? body.undef(type) : builder.phi(join, type, returns.size() / 2);
    }
    for (int i = 0; i < returns.size(); i += 2) {
      builder.atEnd(returns.get(i));
      builder.jump(join);
      if (result != NONE) {
        body.addEdge(result, returns.get(i + 1), returns.get(i));
      }
    }
    builder.atEnd(join);
    return result;
  }
}
