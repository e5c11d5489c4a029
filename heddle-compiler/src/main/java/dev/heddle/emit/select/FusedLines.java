package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;
import static java.util.Objects.requireNonNull;

import dev.heddle.ir.Body;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Op;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import dev.heddle.util.LongIntMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps source lines in the line table when selection fuses their work into another line's, as in a
 * {@code mad}. The fused instruction can name one line. It keeps its own, unless that has more code
 * and a line that it absorbed has none.
 */
final class FusedLines {
  private final Body body;

  /** Selection makes the values from this one on. */
  private final int firstNew;

  /** For an operand, what took over the work of its last user to go. */
  private final IntTable absorbers;

  /** Pairs of an instruction that is gone and the one, of another line, that does its work. */
  private final IntList fusions = new IntList();

  private final Map<@Nullable Metadata, Integer> files = new HashMap<>();

  /** For each line, one more than the number of its instructions. */
  private final LongIntMap sizes = new LongIntMap();

  FusedLines(Body body) {
    this.body = body;
    firstNew = body.valueCount();
    absorbers = new IntTable(firstNew);
  }

  /** Hears that an instruction goes, for a replacement or else because nothing uses it any more. */
  void retire(int instruction, int replacement) {
    int absorber = replacement != NONE ? replacement : absorbers.get(instruction);
    for (int i = 0; i < body.operandCount(instruction); i++) {
      absorbers.set(body.operand(instruction, i), absorber);
    }
    boolean fused = replacement == NONE && absorber >= firstNew;
    if (fused
        && hasLine(instruction)
        && hasLine(absorber)
        && lineOf(instruction) != lineOf(absorber)) {
      fusions.add(instruction);
      fusions.add(absorber);
    }
  }

  void share() {
    for (int value = 1; !fusions.isEmpty() && value < body.valueCount(); value++) {
      if (isCode(value)) {
        resize(lineOf(value), 1);
      }
    }
    for (int i = 0; i < fusions.size(); i += 2) {
      int part = fusions.get(i);
      int whole = body.resolve(fusions.get(i + 1));
      // A profile must show the wait for memory at the access, and not at its address.
      boolean computes = isCode(whole) && body.op(whole).effects() == Effect.NONE;
      if (computes && size(lineOf(part)) == 0 && size(lineOf(whole)) > 1) {
        resize(lineOf(whole), -1);
        resize(lineOf(part), 1);
        body.setPlace(whole, body.position(whole), body.location(part));
      }
    }
  }

  private boolean isCode(int value) {
    return body.block(value) != Body.NO_BLOCK
        && hasLine(value)
        && !body.is(value, Op.DEBUG_VALUE)
        && !body.is(value, Op.PHI);
  }

  private boolean hasLine(int value) {
    DebugLocation location = body.location(value);
    return location != null && location.line() != 0;
  }

  private long lineOf(int value) {
    DebugLocation location = requireNonNull(body.location(value));
    int file = files.computeIfAbsent(location.scope().node(Field.FILE), _ -> files.size());
    return LongIntMap.key(file, location.line());
  }

  private int size(long line) {
    return Math.max(0, sizes.get(line) - 1);
  }

  private void resize(long line, int change) {
    sizes.put(line, size(line) + change + 1);
  }
}
