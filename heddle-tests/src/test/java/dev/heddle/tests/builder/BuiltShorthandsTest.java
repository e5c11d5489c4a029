package dev.heddle.tests.builder;

import static dev.heddle.builder.DataType.F16;
import static dev.heddle.builder.DataType.F32;
import static dev.heddle.builder.DataType.F64;
import static dev.heddle.builder.DataType.I32;
import static dev.heddle.builder.DataType.I8;
import static dev.heddle.builder.DataType.PTR;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.heddle.builder.Axis;
import dev.heddle.builder.BuildException;
import dev.heddle.builder.CodeBuilder;
import dev.heddle.builder.DataType;
import dev.heddle.builder.DeviceModule;
import dev.heddle.builder.LiteralBuilder;
import dev.heddle.builder.Ref;
import dev.heddle.builder.Shuffle;
import dev.heddle.builder.Value;
import dev.heddle.testing.Tools;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The builder's literal operands and math functions. */
class BuiltShorthandsTest {
  private static DeviceModule kernel(DataType parameter, Consumer<CodeBuilder> body) {
    return DeviceModule.build("m", m -> m.kernel("k", parameter, PTR).body(body));
  }

  private static String text(DataType type, BiFunction<CodeBuilder, Value, Value> operation) {
    return kernel(
            type,
            k -> {
              Value result = operation.apply(k, k.parameter(0));
              k.store(Ref.of(result.type(), k.parameter(1)), result);
            })
        .toLlvm();
  }

  /** Calls the method of that name whose operands are all values. */
  private static Value call(CodeBuilder k, String name, Value... operands) {
    Class<?>[] types = Stream.of(operands).map(Value::getClass).toArray(Class<?>[]::new);
    try {
      return invoke(k, CodeBuilder.class.getMethod(name, types), (Object[]) operands);
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static Value invoke(CodeBuilder k, Method method, Object... operands) {
    try {
      return (Value) method.invoke(k, operands);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  static Stream<Method> literalMethods() {
    return Stream.of(LiteralBuilder.class.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()));
  }

  @ParameterizedTest
  @MethodSource("literalMethods")
  void aLiteralIsAConstantOfTheOtherOperandsType(Method method) {
    List<Class<?>> types = List.of(method.getParameterTypes());
    DataType type = DataType.vector(types.contains(double.class) ? F16 : I8, 2);
    Value three = type.constant(3);
    boolean onLeft = types.getFirst() != Value.class;
    String name = method.getName();
    assertEquals(
        text(type, (k, v) -> onLeft ? call(k, name, three, v) : call(k, name, v, three)),
        text(type, (k, v) -> onLeft ? invoke(k, method, 3, v) : invoke(k, method, v, 3)));
  }

  @Test
  void whatDoesNotSuitTheTypeIsRefused() {
    assertRefused("256 is not a value of type i8", (k, v) -> k.add(v, 256));
    assertRefused("0.5 is not a value of type i8", (k, v) -> k.mul(v, 0.5));
    assertRefused("sin cannot take i8", CodeBuilder::sin);
    assertRefused("erf cannot take i8", CodeBuilder::erf);
  }

  private static void assertRefused(String reason, BiFunction<CodeBuilder, Value, Value> use) {
    String message = assertThrows(BuildException.class, () -> text(I8, use)).getMessage();
    assertEquals("in function 'k': " + reason, message);
  }

  @Test
  void loopsMemoryAndShufflesTakeLiterals() {
    DeviceModule module =
        kernel(
            I32,
            k -> {
              Ref sums = k.local(DataType.array(I32, 2));
              Ref all = k.element(sums, 0);
              Ref odd = k.element(sums, 1);
              k.store(all, 100);
              k.store(odd, 0);
              k.forLoop(2, k.parameter(0), i -> k.store(all, k.add(k.load(all), i)));
              k.forLoop(
                  I32.constant(1), k.parameter(0), 2, i -> k.store(odd, k.add(k.load(odd), i)));
              k.store(k.element(I32, k.parameter(1), 0), k.load(all));
              k.store(k.element(I32, k.parameter(1), 1), k.load(odd));
              k.store(k.element(F32, k.parameter(1), 2), 0.5);
              Value ninth = k.shuffle(Shuffle.INDEX, k.threadIndex(Axis.X), 9);
              k.store(k.element(I32, k.parameter(1), 3), ninth);
            });
    assertArrayEquals(
        new int[] {114, 9, Float.floatToIntBits(0.5f), 9}, Built.run(module, 32, 4, 6));
  }

  @ParameterizedTest
  @CsvSource({
    "sin, 0.5, 0.4794255", "cos, 0.5, 0.8775826", "tan, 0.5, 0.5463025",
    "asin, 0.5, 0.5235988", "acos, 0.5, 1.0471976", "atan, 0.5, 0.4636476",
    "sinh, 0.5, 0.5210953", "cosh, 0.5, 1.1276260", "tanh, 0.5, 0.4621172",
    "exp, 0.5, 1.6487213", "exp2, 0.5, 1.4142136", "exp10, 0.5, 3.1622777",
    "log, 0.5, -0.6931472", "log2, 0.5, -1", "log10, 0.5, -0.3010300",
    "expm1, 0.5, 0.6487213", "log1p, 0.5, 0.4054651", "erf, 0.5, 0.5204999",
    "rsqrt, 0.25, 2", "cbrt, -8, -2", "floor, -2.5, -3",
    "ceil, 2.25, 3", "trunc, -2.75, -2", "round, 2.5, 3",
    "rint, 2.5, 2", "pow, 3 2, 9", "atan2, 1 2, 0.4636476",
    "copySign, 3 -1, -3"
  })
  void aMathFunctionServesEachFloatType(String name, String operands, float expected) {
    Tools.libdevice();
    List<DataType> types = List.of(F32, F64, F16);
    DeviceModule module =
        kernel(
            F32,
            k -> {
              for (DataType type : types) {
                Value zeros = k.splat(k.convert(k.parameter(0), type), 2);
                Value[] values =
                    Stream.of(operands.split(" "))
                        .map(operand -> k.add(zeros, Double.parseDouble(operand)))
                        .toArray(Value[]::new);
                Value result = k.convert(k.extract(call(k, name, values), 1), F32);
                k.store(k.element(F32, k.parameter(1), types.indexOf(type)), result);
              }
            });
    int[] bits = Built.run(Built.compile(module, Built.USUAL), 1, types.size(), 0f);
    assertEquals(expected, Float.intBitsToFloat(bits[0]), 1e-6);
    assertEquals(expected, Float.intBitsToFloat(bits[1]), 1e-6);
    assertEquals(expected, Float.intBitsToFloat(bits[2]), 2e-3);
  }
}
