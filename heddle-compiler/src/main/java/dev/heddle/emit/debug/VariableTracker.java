package dev.heddle.emit.debug;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.emit.debug.Bindings.Move;
import dev.heddle.emit.debug.Bindings.Part;
import dev.heddle.ir.Body;
import dev.heddle.util.IntList;
import dev.heddle.util.LongIntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows source variables through the registers of a function. A variable has a location only
 * where every path agrees on it, and no instruction has since given its register something else.
 *
 * <p>The state is a row of cells: for each part of a variable the number of its location, then for
 * each register that a location names its contents. 0 is unknown in both.
 */
final class VariableTracker implements Homes.Writes {
  /** The cells and instructions that the search may visit. Past it, no fact leaves its block. */
  private static final long BUDGET = 20_000_000;

  private static final int SILENT = -1;

  private final Listing listing;
  private final Body body;
  private final Homes homes;
  private final Bindings bindings;
  private final List<Part> parts;

  /** By register: one more than its index in {@link #tenants}. */
  private final LongIntMap registers = new LongIntMap();

  /** For each register, the parts that were put in it since it was last written. */
  private final List<IntList> tenants = new ArrayList<>();

  private final int[] state;
  private final IntList touched = new IntList();

  /** Where changes take effect, once they are being recorded. */
  private int place = SILENT;

  VariableTracker(Listing listing, Scopes scopes, Homes homes) {
    this.listing = listing;
    this.homes = homes;
    body = listing.body();
    bindings = new Bindings(listing, scopes, homes);
    parts = bindings.parts();
    for (int number = 1; number <= bindings.locationCount(); number++) {
      int register = bindings.location(number).register;
      if (register != Homes.NOTHING && registers.get(register) == 0) {
        tenants.add(new IntList(2));
        registers.put(register, tenants.size());
      }
    }
    state = new int[parts.size() + tenants.size()];
  }

  void run() {
    if (bindings.locationCount() == 0) {
      return;
    }
    int[] @Nullable [] entering = solve();
    forgetAll();
    for (int block : listing.blocks().toArray()) {
      place = listing.start(block);
      load(entering[block]);
      walk(block);
    }
  }

  @Override
  public void write(int register, int contents) {
    int index = registers.get(register) - 1;
    if (index >= 0) {
      for (IntList evicted = tenants.get(index); !evicted.isEmpty(); ) {
        int part = evicted.pop();
        if (state[part] != 0 && bindings.location(state[part]).register == register) {
          set(part, 0);
        }
      }
      rename(register, contents);
    }
  }

  @Override
  public void rename(int register, int contents) {
    if (registers.get(register) != 0) {
      set(cellOf(register), contents);
    }
  }

  /** The state at the start of each block; null where nothing is known. */
  private int[] @Nullable [] solve() {
    int[] @Nullable [] entering = new int[body.blockCount()][];
    int[] blocks = listing.blocks().toArray();
    long cost = body.valueCount();
    for (int block : blocks) {
      cost += (1L + body.successorCount(block)) * state.length;
    }
    boolean changed = true;
    for (long spent = cost; changed; spent += cost) {
      if (spent > BUDGET) {
        return new int[body.blockCount()][];
      }
      changed = false;
      for (int block : blocks) {
        load(entering[block]);
        walk(block);
        for (int i = 0; i < body.successorCount(block); i++) {
          changed |= meet(entering, body.successor(block, i));
        }
      }
    }
    return entering;
  }

  private boolean meet(int[] @Nullable [] entering, int block) {
    int[] known = entering[block];
    if (known == null) {
      entering[block] = state.clone();
      return true;
    }
    boolean changed = false;
    for (int cell = difference(known, 0); cell >= 0; cell = difference(known, cell + 1)) {
      if (known[cell] != 0) {
        known[cell] = 0;
        changed = true;
      }
    }
    return changed;
  }

  private void load(int @Nullable [] wanted) {
    if (wanted == null) {
      forgetAll();
      return;
    }
    for (int cell = difference(wanted, 0); cell >= 0; cell = difference(wanted, cell + 1)) {
      set(cell, wanted[cell]);
    }
  }

  /** The first cell, from a given one on, in which a row differs from the state; or -1. */
  private int difference(int[] row, int from) {
    int distance = Arrays.mismatch(row, from, row.length, state, from, state.length);
    return distance < 0 ? distance : from + distance;
  }

  private void forgetAll() {
    while (!touched.isEmpty()) {
      set(touched.pop(), 0);
    }
  }

  private void walk(int block) {
    for (int i = 0; block == Body.ENTRY && i < body.parameterCount(); i++) {
      homes.report(body.parameter(i), this);
    }
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      Move move = bindings.moveOf(value);
      if (move != null) {
        apply(move, body.debugValue(value));
      } else if (writesEarly(value)) {
        homes.report(value, this);
        pass(value);
      } else {
        pass(value);
        homes.report(value, this);
      }
    }
  }

  /** Whether an instruction becomes several, of which not only the last writes registers. */
  private boolean writesEarly(int instruction) {
    return switch (body.op(instruction)) {
      case ASM, INTRINSIC, ADD_CHAIN, SUB_CHAIN -> true;
      default -> body.op(instruction).isTerminator();
    };
  }

  private void pass(int instruction) {
    if (place != SILENT) {
      place = Math.max(place, listing.end(instruction));
    }
  }

  private void apply(Move move, int value) {
    Part part = move.part();
    for (Part sibling : part.siblings()) {
      if (sibling.index() != part.index() && sibling.overlaps(part)) {
        set(sibling.index(), 0);
      }
    }
    int location = move.location();
    int register = location == 0 ? Homes.NOTHING : bindings.location(location).register;
    boolean holds = register == Homes.NOTHING || state[cellOf(register)] == homes.contents(value);
    set(part.index(), holds ? location : 0);
  }

  private int cellOf(int register) {
    return parts.size() + registers.get(register) - 1;
  }

  private void set(int cell, int contents) {
    if (state[cell] == contents) {
      return;
    }
    if (state[cell] == 0) {
      touched.add(cell);
    }
    state[cell] = contents;
    if (cell < parts.size()) {
      int register = contents == 0 ? Homes.NOTHING : bindings.location(contents).register;
      if (register != Homes.NOTHING) {
        tenants.get(registers.get(register) - 1).add(cell);
      }
      if (place != SILENT) {
        parts.get(cell).variable().moveTo(place, combine(parts.get(cell).siblings()));
      }
    }
  }

  /** The location of a variable, from those of its parts. A gap is a piece without one. */
  private @Nullable Location combine(List<Part> siblings) {
    Data code = new Data();
    long done = 0;
    for (Part part : siblings) {
      if (state[part.index()] == 0 || part.firstBit() < done) {
        continue;
      }
      Location location = bindings.location(state[part.index()]);
      if (part.endBit() == Expression.WHOLE) {
        return location;
      }
      if (location.memoryClass() != Location.NO_CLASS) {
        continue; // A piece has no address class of its own.
      }
      long size = (part.endBit() - part.firstBit()) / 8;
      if (size <= PieceWriter.LARGEST) {
        PieceWriter.skip(code, (part.firstBit() - done) / 8);
        PieceWriter.end(code.append(location.code), size);
        done = part.endBit();
      }
    }
    return done == 0 ? null : Location.pieces(code);
  }
}
