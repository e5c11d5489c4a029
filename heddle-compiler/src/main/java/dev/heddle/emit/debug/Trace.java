package dev.heddle.emit.debug;

import dev.heddle.ir.Body;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notes where the instructions of one function come from while they are printed. A <em>place</em>
 * is an offset in the function's text, and a <em>step</em> a run of text with one source location.
 */
public final class Trace {
  private static final int NOWHERE = -1;

  private final Body body;
  private final int function;
  private final String symbol;
  private final Metadata subprogram;
  private final IntList places = new IntList(64);
  private final List<DebugLocation> locations = new ArrayList<>(64);
  private final BitSet labels = new BitSet(0);
  private final @Nullable Listing listing;
  private @Nullable Scopes scopes;
  private int size;

  // Code without a location that begins a block belongs to the first location in that block.
  private boolean blockIsLocated = true;
  private int unlocated = NOWHERE;

  Trace(Body body, int function, String symbol, Metadata subprogram, boolean full) {
    this.symbol = symbol;
    this.body = body;
    this.function = function;
    this.subprogram = subprogram;
    listing = full ? new Listing(body) : null;
    Field line = subprogram.has(Field.SCOPE_LINE) ? Field.SCOPE_LINE : Field.LINE;
    step(0, new DebugLocation((int) subprogram.number(line), 0, subprogram, null));
  }

  public void beginBlock(int block, int place) {
    endBlock();
    blockIsLocated = block == Body.ENTRY;
    if (listing != null) {
      listing.beginBlock(block, place);
    }
  }

  /** Notes the text, which may be empty, that an instruction became. */
  public void printed(int instruction, int start, int end) {
    if (listing != null) {
      listing.printed(instruction, end);
    }
    if (start == end) {
      return;
    }
    DebugLocation location = body.location(instruction);
    if (location != null) {
      if (location != locations.getLast()) {
        step(unlocated == NOWHERE ? start : unlocated, location);
      }
      blockIsLocated = true;
      unlocated = NOWHERE;
    } else if (!blockIsLocated && unlocated == NOWHERE) {
      unlocated = start;
    }
  }

  /** Whether a debugger could not stop at an instruction's line if it became no code. */
  public boolean needsCode(int instruction) {
    DebugLocation location = body.location(instruction);
    return listing != null
        && location != null
        && location.line() != 0
        && location.line() != locations.getLast().line();
  }

  /** Ends the function, whose text has so many bytes. */
  public void finish(int textSize, Homes homes) {
    endBlock();
    size = textSize;
    if (listing != null) {
      scopes = new Scopes(body, subprogram);
      for (int step = 0; step < steps(); step++) {
        scopes.enter(location(step), place(step));
      }
      scopes.leave(size);
      new VariableTracker(listing, scopes, homes).run();
    }
  }

  int function() {
    return function;
  }

  /** The function's name in the PTX. */
  String symbol() {
    return symbol;
  }

  Metadata subprogram() {
    return subprogram;
  }

  /** Null if the function has only a line table. */
  @Nullable Scopes scopes() {
    return scopes;
  }

  int size() {
    return size;
  }

  int steps() {
    return places.size();
  }

  int place(int step) {
    return places.get(step);
  }

  DebugLocation location(int step) {
    return locations.get(step);
  }

  /** The places that DWARF names. */
  BitSet labels() {
    return labels;
  }

  private void endBlock() {
    if (unlocated != NOWHERE) {
      step(unlocated, new DebugLocation(0, 0, subprogram, null));
      unlocated = NOWHERE;
    }
  }

  private void step(int place, DebugLocation location) {
    places.add(place);
    locations.add(location);
  }
}
