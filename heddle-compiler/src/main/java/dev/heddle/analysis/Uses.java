package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;

/** The users of each value, as they were when this was made. */
public final class Uses {
  private final IntGroups users;

  public Uses(Body body) {
    IntList pairs = new IntList(body.valueCount() * 2);
    for (int block = 0; block < body.blockCount(); block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        for (int i = 0, count = body.operandCount(user); i < count; i++) {
          pairs.add(body.operand(user, i));
          pairs.add(user);
        }
      }
    }
    users = new IntGroups(body.valueCount(), pairs);
  }

  /** How often each value is an operand, for a pass that needs no more than that. */
  public static int[] counts(Body body) {
    int[] counts = new int[body.valueCount()];
    for (int block = 0; block < body.blockCount(); block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        for (int i = 0, count = body.operandCount(user); i < count; i++) {
          counts[body.operand(user, i)]++;
        }
      }
    }
    return counts;
  }

  /** A user counts once for each of its operands that is the value. */
  public int count(int value) {
    return users.count(value);
  }

  public int user(int value, int index) {
    return users.get(value, index);
  }
}
