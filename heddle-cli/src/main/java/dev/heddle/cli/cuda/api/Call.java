package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.Function;
import dev.heddle.cli.cuda.model.Library;
import dev.heddle.cli.cuda.model.Order;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Stream;
import dev.heddle.run.Dim3;

/**
 * One call, which turns the words that C passed into a method's arguments.
 *
 * <ul>
 *   <li>An {@code int}, a {@code long} or a {@link Pointer} takes one word, and a {@link Dim3} two.
 *   <li>A {@link Context} takes none: it is the current one, which must not have faulted.
 *   <li>An {@link Order} takes a stream if the function is asynchronous, and otherwise no word.
 *   <li>A {@code Call} takes none, and is this call.
 *   <li>Anything else takes its handle.
 * </ul>
 */
final class Call {
  private static final long LEGACY_STREAM = 1;
  private static final long PER_THREAD_STREAM = 2;

  private final Cuda cuda;
  private final Symbol symbol;
  private final Pointer words;
  private long taken;

  Call(Cuda cuda, Symbol symbol, Pointer words) {
    this.cuda = cuda;
    this.symbol = symbol;
    this.words = words;
  }

  /** Returns the value of a C enum that Java's has in the same order. */
  static <T extends Enum<T>> T choose(T[] values, int number) {
    require(number >= 0 && number < values.length, "an enumerator is out of range");
    return values[number];
  }

  Symbol symbol() {
    return symbol;
  }

  Object[] arguments(Class<?>[] types) {
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      arguments[i] = argument(types[i]);
    }
    return arguments;
  }

  Context context() {
    Context context = cuda.current(symbol.isRuntime());
    context.checkHealthy();
    return context;
  }

  Stream stream(long handle) {
    if (handle == PER_THREAD_STREAM || (handle == 0 && symbol.perThread())) {
      return context().schedule().perThreadStream();
    }
    if (handle == LEGACY_STREAM || handle == 0) {
      return context().schedule().legacyStream();
    }
    Stream stream = cuda.handles().get(handle, Stream.class);
    stream.context().checkHealthy();
    return stream;
  }

  /** Returns the kernel for a handle of either kind, or for the address of its host function. */
  Function function(long handle) {
    if (cuda.handles().find(handle) instanceof Function function) {
      function.code().context().checkHealthy();
      return function;
    }
    Library.Entry entry =
        cuda.handles().find(handle) instanceof Library.Entry known
            ? known
            : cuda.registry().kernel(handle);
    return context().load(entry.library()).function(entry.name());
  }

  private Object argument(Class<?> type) {
    if (type == Call.class) {
      return this;
    } else if (type == Context.class) {
      return context();
    } else if (type == Order.class) {
      return new Order(stream(symbol.isAsync() ? next() : 0), !symbol.isAsync());
    }
    long word = next();
    if (type == int.class) {
      return (int) word;
    } else if (type == long.class) {
      return word;
    } else if (type == Pointer.class) {
      return new Pointer(word);
    } else if (type == Dim3.class) {
      return new Dim3((int) word, (int) (word >>> Integer.SIZE), (int) next());
    } else if (type == Stream.class) {
      return stream(word);
    }
    return type == Function.class ? function(word) : cuda.handles().get(word, type);
  }

  private long next() {
    return words.longAt(Long.BYTES * taken++);
  }
}
