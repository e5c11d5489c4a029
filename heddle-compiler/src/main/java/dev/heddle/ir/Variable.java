package dev.heddle.ir;

import dev.heddle.target.AddressSpace;
import org.jspecify.annotations.Nullable;

/** A global variable. */
public final class Variable extends Global {
  /** What NVVM's annotations can make of a variable. */
  public enum Role {
    DATA,
    MANAGED,
    TEXTURE,
    SURFACE,
    SAMPLER
  }

  private static final int LARGE = 16;

  private final Type type;
  private int alignment;
  private boolean constant;
  private boolean externallyInitialized;
  private Role role = Role.DATA;
  private @Nullable Initializer initializer;
  private @Nullable Metadata debugVariable;

  public Variable(String name, Type addressType, Type type) {
    super(name, addressType);
    this.type = type;
  }

  /** The type of what it holds. */
  public Type type() {
    return type;
  }

  /** Where it lives. One that the IR puts in the generic space lives in global memory. */
  public AddressSpace space() {
    AddressSpace declared = addressType().space();
    return declared == AddressSpace.GENERIC ? AddressSpace.GLOBAL : declared;
  }

  /** Where none is stated, this is what LLVM's optimiser assumes, and writes on the accesses. */
  public int alignment() {
    if (alignment != 0) {
      return alignment;
    }
    boolean own =
        !isDeclaration() && (linkage() == Linkage.INTERNAL || linkage() == Linkage.EXTERNAL);
    return Math.max(type.preferredAlignment(), own && type.size() > LARGE ? LARGE : 1);
  }

  /** 0 states none. */
  public void setAlignment(int alignment) {
    this.alignment = alignment;
  }

  /** Whether the program never writes it. */
  public boolean isConstant() {
    return constant;
  }

  public void setConstant(boolean constant) {
    this.constant = constant;
  }

  /** Whether the host may write it before a kernel starts. */
  public boolean isExternallyInitialized() {
    return externallyInitialized;
  }

  public void setExternallyInitialized(boolean externallyInitialized) {
    this.externallyInitialized = externallyInitialized;
  }

  public Role role() {
    return role;
  }

  public void setRole(Role role) {
    this.role = role;
  }

  /** Null for a declaration. */
  public @Nullable Initializer initializer() {
    return initializer;
  }

  public void setInitializer(@Nullable Initializer initializer) {
    this.initializer = initializer;
  }

  /** The {@link Metadata.Kind#GLOBAL_VARIABLE_EXPRESSION} that describes it, if there is one. */
  public @Nullable Metadata debugVariable() {
    return debugVariable;
  }

  public void setDebugVariable(@Nullable Metadata debugVariable) {
    this.debugVariable = debugVariable;
  }

  @Override
  public boolean isDeclaration() {
    return initializer == null;
  }
}
