package dev.heddle.emit.debug;

import dev.heddle.ir.Body;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;

/** The blocks of a function in the order of its text, and the places of their instructions. */
final class Listing {
  private final Body body;
  private final IntList blocks = new IntList();
  private final int[] starts;
  private final IntTable ends;

  Listing(Body body) {
    this.body = body;
    starts = new int[body.blockCount()];
    ends = new IntTable(body.valueCount());
  }

  void beginBlock(int block, int place) {
    blocks.add(block);
    starts[block] = place;
  }

  void printed(int instruction, int end) {
    ends.set(instruction, end);
  }

  Body body() {
    return body;
  }

  IntList blocks() {
    return blocks;
  }

  int start(int block) {
    return starts[block];
  }

  /** Where an instruction's text ends; 0 for one that needs none. */
  int end(int instruction) {
    return ends.get(instruction);
  }
}
