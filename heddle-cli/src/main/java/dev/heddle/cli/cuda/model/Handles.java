package dev.heddle.cli.cuda.model;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers by which a program knows streams, modules and the like. None is used twice. */
public final class Handles {
  private final Map<Long, Object> objects = new HashMap<>();
  private final IdentityHashMap<Object, Long> numbers = new IdentityHashMap<>();

  /** No process has memory here, so a handle is never the address of a kernel's host function. */
  private long last = 0x4000_0000_0000L;

  /** Returns an object's handle, which it gets now if it has none. */
  public long of(Object object) {
    Long handle = numbers.get(object);
    if (handle == null) {
      last += 16;
      handle = last;
      numbers.put(object, handle);
      objects.put(handle, object);
    }
    return handle;
  }

  public @Nullable Object find(long handle) {
    return objects.get(handle);
  }

  public <T> T get(long handle, Class<T> type) {
    Object found = find(handle);
    if (!type.isInstance(found)) {
      throw new CudaException(
          type == Context.class ? Result.INVALID_CONTEXT : Result.INVALID_HANDLE,
          "0x" + Long.toHexString(handle) + " is no live " + type.getSimpleName());
    }
    return type.cast(found);
  }

  public void remove(Object object) {
    Long handle = numbers.remove(object);
    if (handle != null) {
      objects.remove(handle);
    }
  }
}
