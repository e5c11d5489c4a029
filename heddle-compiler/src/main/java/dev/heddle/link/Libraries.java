package dev.heddle.link;

import dev.heddle.ir.IrModule;
import dev.heddle.ir.Library;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a module's declarations are looked up. All must have the module's width of pointers.
 *
 * @param modules every module but the input and libdevice, in order
 * @param wholes those of them that are linked whether or not the input needs them
 * @param fallbacks those of them that give only what no earlier module defines
 * @param libdevice asked at most once, when a {@code __nv_} function is needed; null if it is
 *     missing
 * @param routines Heddle's own
 */
public record Libraries(
    List<IrModule> modules,
    List<IrModule> wholes,
    List<IrModule> fallbacks,
    Supplier<@Nullable Libdevice> libdevice,
    Library routines) {
  /** An opened libdevice, and what messages call its file. */
  public record Libdevice(String file, Library symbols) {}
}
