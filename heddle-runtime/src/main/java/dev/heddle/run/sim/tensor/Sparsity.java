package dev.heddle.run.sim.tensor;

import java.util.function.IntBinaryOperator;

/** Where the stored elements of a factor A belong in its rows. */
public interface Sparsity {
  /** Every element is stored. */
  Sparsity DENSE = (row, stored) -> stored;

  int column(int row, int stored);

  /** Returns how many stored elements four bits of metadata place, given the room of one. */
  static int perGroup(int bits) {
    return bits == Integer.SIZE ? 1 : bits == 4 ? 4 : 2;
  }

  /**
   * Reads metadata, or throws an {@link IllegalArgumentException} that says what is wrong. Half of
   * each group of a row is stored, and two indices say which of its quarters those are.
   *
   * @param perGroup how many elements of a group are stored
   * @param ordered whether the indices must increase
   * @param metadata gives the two indices of a row and a group, in its low four bits
   */
  static Sparsity of(
      int rows, int stored, int perGroup, boolean ordered, IntBinaryOperator metadata) {
    int[] columns = new int[rows * stored];
    for (int i = 0; i < columns.length; i++) {
      int group = i % stored / perGroup;
      int indices = metadata.applyAsInt(i / stored, group) & 0xf;
      int first = indices & 3;
      int second = indices >> 2;
      boolean valid =
          perGroup == 1
              ? first % 2 == 0 && second == first + 1
              : first < second || (first > second && !ordered);
      if (!valid) {
        throw new IllegalArgumentException(
            "sparse metadata has the indices %d and %d in row %d"
                .formatted(first, second, i / stored));
      }
      int within = i % perGroup;
      int quarter = 2 * within < perGroup ? first : second;
      columns[i] = (4 * group + quarter) * perGroup / 2 + (perGroup == 4 ? within % 2 : 0);
    }
    return (row, element) -> columns[row * stored + element];
  }
}
