package dev.heddle.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PointerTraceTest {
  /** The traces look at operands alone, so the graphs need no control flow to match. */
  @Property(seed = "1", tries = 500)
  void answersAreThoseOfASearchInWhateverOrderTheyAreAsked(@ForAll long seed) {
    Random random = new Random(seed);
    Builder out = newBuilder();
    Body body = out.body();
    List<Integer> pointers = new ArrayList<>(List.of(slot(out), slot(out)));
    for (int i = 0; i < 12; i++) {
      int source = pointers.get(random.nextInt(pointers.size()));
      if (random.nextBoolean()) {
        pointers.add(out.pointerAt(source, 1L << random.nextInt(5)));
      } else {
        pointers.add(out.phi(Body.ENTRY, Type.PTR, 2));
        body.addEdge(pointers.getLast(), source, Body.ENTRY);
      }
    }
    for (int phi : pointers) {
      if (body.is(phi, Op.PHI)) {
        body.addEdge(phi, pointers.get(random.nextInt(pointers.size())), Body.ENTRY);
      }
    }
    Collections.shuffle(pointers, random);
    Origins origins = new Origins(body);
    Alignments alignments = new Alignments(origins);
    for (int pointer : pointers) {
      Set<Integer> sources = new HashSet<>();
      search(body, pointer, sources);
      List<Integer> slots = sources.stream().filter(each -> body.is(each, Op.ALLOCA)).toList();
      if (slots.size() == 1) {
        assertEquals(slots.getFirst(), origins.of(pointer));
        assertEquals(smallestStep(body, sources), alignments.of(pointer));
      } else {
        assertTrue(body.is(origins.of(pointer), Op.PHI));
        assertEquals(1, alignments.of(pointer));
      }
    }
  }

  @Test
  void replacedOriginIsTracedAgain() {
    Builder out = newBuilder();
    int slot = slot(out);
    int inside = out.pointerAt(slot, 4);
    int either = out.select(out.body().bool(true), inside, slot(out));
    int element = out.pointerAt(either, 4);
    Origins origins = new Origins(out.body());
    assertEquals(either, origins.of(element));
    out.body().replace(either, inside);
    assertEquals(slot, origins.of(element));
  }

  @Test
  void checkingFindsAStaleOrigin() {
    Builder out = newBuilder();
    out.body().markChecked();
    int slot = slot(out);
    int element = out.pointerAt(slot, 4);
    Origins origins = new Origins(out.body());
    assertEquals(slot, origins.of(element));
    out.body().setOperand(element, 0, slot(out));
    assertThrows(IllegalStateException.class, () -> origins.of(element));
  }

  @Test
  void checkingFindsANewEscape() {
    Builder out = newBuilder();
    out.body().markChecked();
    int slot = slot(out);
    Origins origins = new Origins(out.body());
    assertFalse(origins.escapes(slot));
    out.store(slot(out), slot, Access.aligned(8));
    assertThrows(IllegalStateException.class, () -> origins.escapes(slot));
  }

  private static Builder newBuilder() {
    return new Builder(new Body(new Function("f", Signature.of(Type.VOID)), 32));
  }

  private static int slot(Builder out) {
    return out.alloca(Type.PTR, 64, 32);
  }

  private static void search(Body body, int value, Set<Integer> found) {
    if (found.add(value)) {
      for (int i = 0; i < body.operandCount(value); i++) {
        search(body, body.operand(value, i), found);
      }
    }
  }

  private static long smallestStep(Body body, Set<Integer> values) {
    return values.stream().filter(body::isConstant).mapToLong(body::immediate).min().orElse(32);
  }
}
