package dev.heddle.cli.doorway;

import static java.util.Objects.requireNonNull;

import dev.heddle.cli.common.Failure;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes C functions of static methods. A method's name is unique in its class, and it returns a
 * value. Its types are {@code byte}, {@code short}, {@code int}, {@code long}, {@code float},
 * {@code double}, and {@link MemorySegment} for a pointer, which has no bounds.
 */
@SuppressWarnings("restricted")
final class Upcalls {
  private static final Map<Class<?>, MemoryLayout> LAYOUTS =
      Map.of(
          byte.class, ValueLayout.JAVA_BYTE,
          short.class, ValueLayout.JAVA_SHORT,
          int.class, ValueLayout.JAVA_INT,
          long.class, ValueLayout.JAVA_LONG,
          float.class, ValueLayout.JAVA_FLOAT,
          double.class, ValueLayout.JAVA_DOUBLE,
          MemorySegment.class,
              ValueLayout.ADDRESS.withTargetLayout(
                  MemoryLayout.sequenceLayout(Long.MAX_VALUE, ValueLayout.JAVA_BYTE)));

  private Upcalls() {}

  /** The address of {@link #lookUp}. C calls this through JNI. */
  static long entrance() throws IllegalAccessException {
    return function(method(Upcalls.class, "lookUp")).address();
  }

  static MemorySegment lookUp(MemorySegment className, MemorySegment name)
      throws ReflectiveOperationException {
    return function(method(Class.forName(className.getString(0)), name.getString(0)));
  }

  /** C cannot catch an exception, so one that a method lets out ends the program. */
  static void abort(Throwable thrown) {
    Failure failure = Failure.of(thrown);
    System.err.print(failure.report());
    Runtime.getRuntime().halt(failure.status());
  }

  private static MethodHandle method(Class<?> owner, String name) throws IllegalAccessException {
    List<Method> named =
        Stream.of(owner.getDeclaredMethods()).filter(m -> m.getName().equals(name)).toList();
    if (named.size() != 1) {
      throw new IllegalArgumentException(owner + " has " + named.size() + " methods " + name);
    }
    named.getFirst().trySetAccessible();
    return MethodHandles.lookup().unreflect(named.getFirst());
  }

  private static MemorySegment function(MethodHandle method) throws IllegalAccessException {
    Class<?> result = method.type().returnType();
    MethodHandle abort = method(Upcalls.class, "abort");
    MethodHandle guarded =
        MethodHandles.catchException(
            method, Throwable.class, abort.asType(abort.type().changeReturnType(result)));
    MemoryLayout[] parameters =
        method.type().parameterList().stream().map(Upcalls::layout).toArray(MemoryLayout[]::new);
    return Linker.nativeLinker()
        .upcallStub(guarded, FunctionDescriptor.of(layout(result), parameters), Arena.global());
  }

  private static MemoryLayout layout(Class<?> type) {
    return requireNonNull(LAYOUTS.get(type), type + " cannot pass between C and Java");
  }
}
