package dev.heddle.transform;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.heddle.analysis.Cfg;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrontiersTest {
  /** The whole frontiers of the long ladder would have ten billion entries. */
  @ParameterizedTest
  @ValueSource(ints = {5, 100_000})
  void aDefinitionOnOneRailOfALadderMeetsTheOtherAtEveryRung(int length) {
    Body body = new Body(new Function("f", Signature.of(Type.VOID, Type.I1)), 0);
    Builder out = new Builder(body);
    int[] rails = {body.newBlock(), body.newBlock()};
    out.branch(body.parameter(0), rails[0], rails[1]);
    IntList definers = new IntList();
    definers.add(rails[0]);
    int[] rungs = new int[length];
    for (int i = 0; i < length; i++) {
      rungs[i] = body.newBlock();
      out.atEnd(rungs[i]);
      out.returnValue(Body.NONE);
      for (int side = 0; side < rails.length; side++) {
        out.atEnd(rails[side]);
        rails[side] = i + 1 < length ? body.newBlock() : rungs[i];
        out.branch(body.parameter(0), rungs[i], rails[side]);
      }
    }

    IntList joins = new IntList();
    new Frontiers(Cfg.of(body).dominators()).findJoins(definers, Body.ENTRY, joins);
    assertArrayEquals(rungs, Arrays.stream(joins.toArray()).sorted().toArray());
  }
}
