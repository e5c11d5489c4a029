package dev.heddle.ir;

/** Who else sees a symbol, and whether its definition is the one that will run. */
public enum Linkage {
  EXTERNAL("external"),
  /** Also {@code private}. */
  INTERNAL("internal"),
  /** A copy for inlining of a definition that stands elsewhere. */
  AVAILABLE_EXTERNALLY("available_externally"),
  LINKONCE("linkonce"),
  LINKONCE_ODR("linkonce_odr"),
  WEAK("weak"),
  WEAK_ODR("weak_odr"),
  COMMON("common"),
  EXTERN_WEAK("extern_weak");

  private final String keyword;

  Linkage(String keyword) {
    this.keyword = keyword;
  }

  public String keyword() {
    return keyword;
  }

  /** Whether a linker may put a definition that does something else in its place. */
  public boolean isInterposable() {
    return this == LINKONCE || this == WEAK || this == COMMON || this == EXTERN_WEAK;
  }

  /** Whether IR allows the definition to go when nothing in the module uses it. */
  public boolean isDiscardable() {
    return this == INTERNAL
        || this == AVAILABLE_EXTERNALLY
        || this == LINKONCE
        || this == LINKONCE_ODR;
  }
}
