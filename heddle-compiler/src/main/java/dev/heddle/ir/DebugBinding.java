package dev.heddle.ir;

import org.jspecify.annotations.Nullable;

/**
 * What an {@link Op#DEBUG_VALUE} says about a source variable.
 *
 * @param variable a {@link Metadata.Kind#LOCAL_VARIABLE}, or a label that stands at the marker
 * @param expression the {@link Metadata.Kind#EXPRESSION} that leads from the value to the variable
 * @param isAddress whether the variable lives at the value, for all of its scope
 * @param type the value's type when the binding was made, since passes may give it another
 */
public record DebugBinding(Metadata variable, Metadata expression, boolean isAddress, Type type) {
  // The operations of an expression that read memory, and that name some bits of the variable.
  private static final long DEREF = 6;
  private static final long FRAGMENT = 0x1000;

  /** Whether an expression does more than say which bits of the variable are meant. */
  public static boolean computes(Metadata expression) {
    return expression.size() > 0 && expression.number(0) != FRAGMENT;
  }

  /**
   * The binding for a value that holds the bytes at an offset of this one's value or memory, or
   * null if no expression says that.
   */
  public @Nullable DebugBinding part(long offset, Type partType) {
    if (computes(expression)) {
      boolean isPointer = isAddress && expression.size() == 1 && expression.number(0) == DEREF;
      return isPointer && offset == 0 && partType.isPointer()
          ? new DebugBinding(variable, expression, false, partType)
          : null;
    }
    long room = expression.size() == 0 ? Long.MAX_VALUE : expression.number(2) - offset * 8;
    if (offset < 0 || room <= 0) {
      return null;
    }
    long bits = Math.min(room, partType.storeSize() * 8L);
    Metadata fragment = new Metadata();
    fragment.setItems(
        Metadata.Kind.EXPRESSION, new Object[] {FRAGMENT, expression.number(1) + offset * 8, bits});
    return new DebugBinding(variable, fragment, false, partType);
  }
}
