package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.cli.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Registers that phis and tied operands share never lose a value. Each random program is a graph
 * whose every edge shuffles a few values; the simulator must end with the values that Java does.
 */
class PhiCopiesTest {
  private static final int BLOCKS = 5;
  private static final int VALUES = 4;
  private static final int STEPS = 40;

  /** An edge picks from a block's phis, their sums with a neighbour, and one constant. */
  private static final int CHOICES = 2 * VALUES + 1;

  private final int[][] successors = new int[BLOCKS][2];
  private final int[][][] picks = new int[BLOCKS][2][VALUES];
  private final boolean[][] tied = new boolean[BLOCKS][VALUES];

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyValueArrives(int seed, @TempDir Path folder) throws IOException {
    generate(new Random(seed));
    Path module = Files.writeString(folder.resolve("graph.ll"), module());
    Outcome outcome =
        Outcome.of(
            "run", module, "-O0", "--kernel", "k", "--grid", 1, "--block", 1, "--device", "cpu");
    assertEquals(expected(), outcome.out(), outcome.err());
  }

  private void generate(Random random) {
    for (int block = 0; block < BLOCKS; block++) {
      int next = (block + 1) % BLOCKS;
      successors[block] = new int[] {next, (next + 1 + random.nextInt(BLOCKS - 1)) % BLOCKS};
      for (int i = 0; i < VALUES; i++) {
        tied[block][i] = random.nextBoolean();
        for (int[] edge : picks[block]) {
          edge[i] = random.nextBoolean() ? i + VALUES * random.nextInt(2) : random.nextInt(CHOICES);
        }
      }
    }
  }

  /** Every third step takes the second edge. */
  private String expected() {
    int[] values = IntStream.rangeClosed(1, VALUES).toArray();
    int block = 0;
    for (int step = 0; step < STEPS; step++) {
      int[] choices = new int[CHOICES];
      for (int i = 0; i < VALUES; i++) {
        choices[i] = values[i];
        choices[VALUES + i] = values[i] + values[(i + 1) % VALUES];
      }
      choices[CHOICES - 1] = 7;
      int edge = step % 3 == 0 ? 1 : 0;
      values = IntStream.of(picks[block][edge]).map(pick -> choices[pick]).toArray();
      block = successors[block][edge];
    }
    return "%d %d %d %d\n".formatted(values[0], values[1], values[2], values[3]);
  }

  @SuppressWarnings("OrphanedFormatString") // The percent signs belong to the IR.
  private String module() {
    var text =
        new StringBuilder(
            """
            @format = private constant [13 x i8] c"%d %d %d %d\\0A\\00"
            declare i32 @vprintf(ptr, ptr)
            define ptx_kernel void @k() {
            entry:
              %out = alloca [4 x i32], align 8
              br label %b0
            """);
    for (int block = 0; block < BLOCKS; block++) {
      text.append(block(block)).append(exit(block));
    }
    return text + "}\n";
  }

  private String block(int block) {
    var text = new StringBuilder("b" + block + ":\n");
    for (int i = 0; i <= VALUES; i++) {
      text.append(
          "  %%b%d.%s = phi i32 %s\n"
              .formatted(block, i < VALUES ? i : "step", incoming(block, i)));
    }
    for (int i = 0; i < VALUES; i++) {
      String sum =
          tied[block][i]
              ? "call i32 asm \"add.s32 $0, $0, $2;\", \"=r,0,r\"(i32 %s, i32 %s)"
              : "add i32 %s, %s";
      text.append("  " + value(block, VALUES + i) + " = ");
      text.append(String.format(sum, value(block, i), value(block, (i + 1) % VALUES))).append('\n');
    }
    return text
        + """
          %%b%1$d.next = add i32 %%b%1$d.step, 1
          %%b%1$d.phase = urem i32 %%b%1$d.step, 3
          %%b%1$d.done = icmp eq i32 %%b%1$d.step, %2$d
          %%b%1$d.way = select i1 %%b%1$d.done, i32 3, i32 %%b%1$d.phase
          switch i32 %%b%1$d.way, label %%b%3$d [ i32 0, label %%b%4$d i32 3, label %%end%1$d ]
        """
            .formatted(block, STEPS, successors[block][0], successors[block][1]);
  }

  /** The entries of a block's phi. The last phi counts the steps. */
  private String incoming(int block, int phi) {
    var entries =
        new StringBuilder(
            block == 0 ? ", [ %d, %%entry ]".formatted(phi < VALUES ? phi + 1 : 0) : "");
    for (int from = 0; from < BLOCKS; from++) {
      for (int edge = 0; edge < 2; edge++) {
        if (successors[from][edge] == block) {
          String value = phi < VALUES ? value(from, picks[from][edge][phi]) : "%b" + from + ".next";
          entries.append(", [ %s, %%b%d ]".formatted(value, from));
        }
      }
    }
    return entries.substring(2);
  }

  private static String exit(int block) {
    var text = new StringBuilder("end" + block + ":\n");
    for (int i = 0; i < VALUES; i++) {
      text.append("  %%p%d.%d = getelementptr i32, ptr %%out, i64 %d\n".formatted(block, i, i));
      text.append("  store i32 %s, ptr %%p%d.%d\n".formatted(value(block, i), block, i));
    }
    return text + "  call i32 @vprintf(ptr @format, ptr %out)\n  ret void\n";
  }

  private static String value(int block, int choice) {
    return choice == CHOICES - 1 ? "7" : "%b" + block + "." + choice;
  }
}
