package dev.heddle.tests.builder;

import static dev.heddle.builder.DataType.I32;
import static dev.heddle.builder.DataType.PTR;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.heddle.builder.CodeBuilder;
import dev.heddle.builder.DataType;
import dev.heddle.builder.DeviceModule;
import dev.heddle.builder.Ref;
import dev.heddle.builder.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.ToIntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random structured programs give the same variables on the simulator as in Java. */
class BuiltProgramsTest {
  private static final int VARIABLES = 4;

  private enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  /** The function that is being built, and where it leaves its variables. */
  private record Frame(CodeBuilder k, Ref variables) {
    Ref variable(int index) {
      return k.element(variables, I32.constant(index));
    }

    void leave() {
      k.copy(Ref.of(variables.type(), k.parameter(1)), variables);
      k.returnVoid();
    }
  }

  private record Expression(ToIntFunction<int[]> run, Function<Frame, Value> build) {}

  private record Statement(Function<int[], Flow> run, Consumer<Frame> build) {}

  private record Operator(
      IntBinaryOperator run, Function<CodeBuilder, BinaryOperator<Value>> build) {}

  private static final List<Operator> OPERATORS =
      List.of(
          new Operator((a, b) -> a + b, k -> k::add),
          new Operator((a, b) -> a - b, k -> k::sub),
          new Operator((a, b) -> a * b, k -> k::mul),
          new Operator((a, b) -> a ^ b, k -> k::xor),
          new Operator((a, b) -> a | ~b, k -> (a, b) -> k.or(a, k.not(b))),
          new Operator(Math::min, k -> k::min),
          new Operator((a, b) -> Integer.compareUnsigned(a, b) > 0 ? a : b, k -> k::umax),
          new Operator((a, b) -> a >> b, k -> (a, b) -> k.shr(a, k.and(b, I32.constant(31)))),
          new Operator((a, b) -> a % (b | 2), k -> (a, b) -> k.rem(a, k.or(b, I32.constant(2)))));

  @Property(tries = 60, seed = "1")
  void runAsInJava(@ForAll long seed, @ForAll int input) {
    Statement program = block(new SplittableRandom(seed), 3, false);
    int[] expected = new int[VARIABLES];
    Arrays.setAll(expected, i -> input + i);
    var _ = program.run.apply(expected);
    assertArrayEquals(expected, Built.run(module(program), 1, VARIABLES, input));
  }

  @Property(tries = 5, seed = "2")
  void printAsValidLlvm(@ForAll long seed) {
    Built.checkWithTools(module(block(new SplittableRandom(seed), 3, false)));
  }

  private static DeviceModule module(Statement program) {
    Consumer<CodeBuilder> body =
        k -> {
          Frame frame = new Frame(k, k.local(DataType.array(I32, VARIABLES)));
          k.forLoop(
              I32.zero(),
              I32.constant(VARIABLES),
              i -> k.store(k.element(frame.variables, i), k.add(k.parameter(0), i)));
          program.build.accept(frame);
          if (k.isOpen()) {
            frame.leave();
          }
        };
    return DeviceModule.build("random", m -> m.kernel("k", I32, PTR).body(body));
  }

  private static Statement block(SplittableRandom random, int depth, boolean inLoop) {
    List<Statement> statements = new ArrayList<>();
    for (int line = random.nextInt(2, 5); line > 0; line--) {
      statements.add(statement(random, depth, inLoop));
    }
    int firstLine = random.nextInt(1, 100);
    return new Statement(
        v -> {
          Flow flow = Flow.NEXT;
          for (int i = 0; i < statements.size() && flow == Flow.NEXT; i++) {
            flow = statements.get(i).run.apply(v);
          }
          return flow;
        },
        f -> {
          for (int i = 0; i < statements.size() && f.k.isOpen(); i++) {
            f.k.line("random.src", firstLine + i, depth);
            statements.get(i).build.accept(f);
          }
        });
  }

  private static Statement statement(SplittableRandom random, int depth, boolean inLoop) {
    int choice = random.nextInt(16);
    if (choice < 2 && inLoop) {
      return choice == 0
          ? new Statement(_ -> Flow.BREAK, f -> f.k.breakLoop())
          : new Statement(_ -> Flow.CONTINUE, f -> f.k.continueLoop());
    } else if (choice == 2 && depth == 0) {
      return new Statement(_ -> Flow.RETURN, Frame::leave);
    } else if (choice < 9 || depth == 0) {
      return assignment(random.nextInt(VARIABLES), expression(random, 2));
    }
    return choice < 13 ? choice(random, depth, inLoop) : loop(random, depth);
  }

  private static Statement assignment(int target, Expression value) {
    return new Statement(
        v -> {
          v[target] = value.run.applyAsInt(v);
          return Flow.NEXT;
        },
        f -> f.k.store(f.variable(target), value.build.apply(f)));
  }

  private static Statement choice(SplittableRandom random, int depth, boolean inLoop) {
    Expression a = expression(random, 1);
    Expression b = expression(random, 1);
    Statement then = block(random, depth - 1, inLoop);
    Statement otherwise = block(random, depth - 1, inLoop);
    return new Statement(
        v -> (a.run.applyAsInt(v) < b.run.applyAsInt(v) ? then : otherwise).run.apply(v),
        f ->
            f.k.ifThenElse(
                f.k.lt(a.build.apply(f), b.build.apply(f)),
                () -> then.build.accept(f),
                () -> otherwise.build.accept(f)));
  }

  private static Statement loop(SplittableRandom random, int depth) {
    Expression limit = expression(random, 1);
    Statement body = block(random, depth - 1, true);
    int step = random.nextInt(1, 3);
    int copies = random.nextInt(1, 4);
    boolean counted = random.nextBoolean();
    return new Statement(
        v -> {
          Flow flow = Flow.NEXT;
          int end = limit.run.applyAsInt(v) & 7;
          for (int i = 0; i < end && flow != Flow.BREAK && flow != Flow.RETURN; i += step) {
            flow = body.run.apply(v);
          }
          return flow == Flow.RETURN ? flow : Flow.NEXT;
        },
        f -> {
          CodeBuilder k = f.k;
          Value end = k.and(limit.build.apply(f), I32.constant(7));
          if (counted) {
            k.forLoop(I32.zero(), end, I32.constant(step), _ -> body.build.accept(f));
            return;
          }
          Ref left = k.variable(end);
          k.whileLoop(
              () -> k.gt(k.load(left), I32.zero()),
              () -> {
                k.unroll(copies);
                k.store(left, k.sub(k.load(left), I32.constant(step)));
                body.build.accept(f);
              });
        });
  }

  private static Expression expression(SplittableRandom random, int depth) {
    if (depth == 0) {
      int index = random.nextInt(VARIABLES);
      int number = random.nextInt(-9, 99);
      return random.nextInt(4) == 0
          ? new Expression(_ -> number, _ -> I32.constant(number))
          : new Expression(v -> v[index], f -> f.k.load(f.variable(index)));
    }
    Operator operator = OPERATORS.get(random.nextInt(OPERATORS.size()));
    Expression a = expression(random, depth - 1);
    Expression b = expression(random, random.nextInt(depth));
    return new Expression(
        v -> operator.run.applyAsInt(a.run.applyAsInt(v), b.run.applyAsInt(v)),
        f -> operator.build.apply(f.k).apply(a.build.apply(f), b.build.apply(f)));
  }
}
