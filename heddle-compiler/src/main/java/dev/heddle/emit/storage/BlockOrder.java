package dev.heddle.emit.storage;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Body;
import java.util.BitSet;

/**
 * The order in which blocks are printed: a reverse postorder that keeps each loop together. A
 * block's index in it is its place.
 */
public final class BlockOrder {
  // The moments of one instruction, as offsets from its position.
  static final int COPY = 0;
  static final int READ = 1;
  static final int WRITE = 2;
  private static final int MOMENTS = 3;

  private final Cfg cfg;
  private final int[] blocks;
  private final int[] places;
  private final BitSet looping = new BitSet();
  private int[] positions = {};
  private int[] starts = {};

  public BlockOrder(Body body) {
    cfg = Cfg.of(body);
    blocks = new int[cfg.size()];
    places = new int[body.blockCount()];
    Loops loops = cfg.isCyclic() ? cfg.dominators().loops() : null;
    for (int place = 0; place < blocks.length; place++) {
      blocks[place] = loops == null ? cfg.block(place) : loops.block(Loops.NO_LOOP, place);
      places[blocks[place]] = place;
      looping.set(place, loops != null && loops.loopOf(blocks[place]) != Loops.NO_LOOP);
    }
  }

  public Cfg cfg() {
    return cfg;
  }

  public int size() {
    return blocks.length;
  }

  public int block(int place) {
    return blocks[place];
  }

  public int place(int block) {
    return places[block];
  }

  public boolean isInLoop(int place) {
    return looping.get(place);
  }

  /** Gives the instructions ascending positions, which the methods below then tell. */
  void number() {
    if (starts.length > 0) {
      return;
    }
    Body body = cfg.body();
    positions = new int[body.valueCount()];
    starts = new int[blocks.length + 1];
    int position = 0;
    for (int place = 0; place < blocks.length; place++) {
      starts[place] = position;
      for (int value = body.first(blocks[place]); value != NONE; value = body.next(value)) {
        position += MOMENTS;
        positions[value] = position;
      }
      position += MOMENTS;
    }
    starts[blocks.length] = position;
  }

  int position(int instruction) {
    return positions[instruction];
  }

  /** A position before every instruction of the block. */
  int start(int block) {
    return starts[places[block]];
  }

  /** The last moment of the block's terminator. */
  int end(int block) {
    return starts[places[block] + 1] - 1;
  }

  /** How many steps an optional search may take, so that the time stays linear in the function. */
  long budget() {
    return 100_000 + 20L * starts[blocks.length];
  }
}
