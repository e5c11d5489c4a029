package dev.heddle.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class OpSetTest {
  @Test
  void everyOperationHasABitOfItsOwn() {
    for (Op member : Op.values()) {
      for (Op asked : Op.values()) {
        assertEquals(member == asked, OpSet.of(member).contains(asked), member + " and " + asked);
      }
    }
  }
}
