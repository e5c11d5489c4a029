package dev.heddle.link;

import dev.heddle.ir.IrModule;
import dev.heddle.ir.Library;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a module's declarations are looked up. All must have the module's width of pointers.
 *
 * @param modules those of {@code --link}, in order
 * @param libdevice asked at most once, when a {@code __nv_} function is needed; null if it is
 *     missing
 * @param routines Heddle's own
 */
public record Libraries(
    List<IrModule> modules, Supplier<@Nullable Libdevice> libdevice, Library routines) {
  /** An opened libdevice, and what messages call its file. */
  public record Libdevice(String file, Library symbols) {}
}
