package dev.heddle.ir;

/** A named thing in a module that has an address. */
public abstract sealed class Global permits Function, Variable, Alias {
  private final Type addressType;
  private String name;
  private Linkage linkage = Linkage.EXTERNAL;
  private int position;
  private boolean retained;

  /** Its place in the module that last took it. */
  int index;

  Global(String name, Type addressType) {
    this.name = name;
    this.addressType = addressType;
  }

  /** The name in the IR, one char for each byte. The emitter makes it a PTX identifier. */
  public String name() {
    return name;
  }

  void setName(String name) {
    this.name = name;
  }

  /** The type of a pointer to it. */
  public Type addressType() {
    return addressType;
  }

  public Linkage linkage() {
    return linkage;
  }

  public void setLinkage(Linkage linkage) {
    this.linkage = linkage;
  }

  /** Where it stands in the input. */
  public int position() {
    return position;
  }

  public void setPosition(int position) {
    this.position = position;
  }

  /** Whether {@code llvm.used}, {@code llvm.compiler.used} or the text of assembly keeps it. */
  public boolean isRetained() {
    return retained;
  }

  public void retain() {
    retained = true;
  }

  public abstract boolean isDeclaration();

  /** Whether this module has its definition, and not just a copy for inlining. */
  public boolean isDefinedHere() {
    return !isDeclaration() && linkage != Linkage.AVAILABLE_EXTERNALLY;
  }

  @Override
  public String toString() {
    return "@" + name;
  }
}
