package dev.heddle.frontend;

/** How wide a module's shared, constant and local pointers are to be. */
public enum PointerWidth {
  SHORT,
  LONG,
  /** Short if the module's data layout is for a 64-bit target with 32-bit shared pointers. */
  FROM_LAYOUT;

  public static PointerWidth of(boolean isShort) {
    return isShort ? SHORT : LONG;
  }

  public boolean isShort(String layout) {
    String parts = "-".concat(layout);
    return this == FROM_LAYOUT
        ? parts.contains("-p3:32") && !parts.contains("-p:32")
        : this == SHORT;
  }
}
