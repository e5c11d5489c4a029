package dev.heddle.ir;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kernel or device function. Its body is read only when something asks for it. */
public final class Function extends Global {
  private Signature signature;
  private int attributes;
  private Map<LaunchBound, List<Integer>> launchBounds = Map.of();
  private @Nullable Metadata subprogram;
  private @Nullable Body body;
  private @Nullable Supplier<Body> reader;

  public Function(String name, Signature signature) {
    super(name, Type.PTR);
    this.signature = signature;
  }

  public Signature signature() {
    return signature;
  }

  public void setSignature(Signature signature) {
    this.signature = signature;
  }

  /** Its {@link Attribute}s. */
  public int attributes() {
    return attributes;
  }

  public void setAttributes(int attributes) {
    this.attributes = attributes;
  }

  /** Whether it has any of the given {@link Attribute}s. */
  public boolean hasAny(int attribute) {
    return (attributes & attribute) != 0;
  }

  public boolean isKernel() {
    return hasAny(Attribute.KERNEL);
  }

  /** The numbers of a bound, x first, or null if the function does not state it. */
  public @Nullable List<Integer> launchBound(LaunchBound bound) {
    return launchBounds.get(bound);
  }

  public void setLaunchBound(LaunchBound bound, List<Integer> numbers) {
    if (launchBounds.isEmpty()) {
      launchBounds = new EnumMap<>(LaunchBound.class);
    }
    launchBounds.put(bound, numbers);
  }

  /** The debug information of a definition, once its body is read. */
  public @Nullable Metadata subprogram() {
    return subprogram;
  }

  public void setSubprogram(@Nullable Metadata subprogram) {
    this.subprogram = subprogram;
  }

  /** The body of a definition. The first call reads it, and must not race with another. */
  public Body body() {
    if (reader != null) {
      body = reader.get();
      reader = null;
    }
    return Objects.requireNonNull(body, "a declaration has no body");
  }

  /** Sets the body; null makes the function a declaration. */
  public void setBody(@Nullable Body body) {
    this.body = body;
    reader = null;
  }

  /** Makes this a definition whose body is read on first use. */
  public void setBodyReader(Supplier<Body> reader) {
    this.reader = reader;
    body = null;
  }

  @Override
  public boolean isDeclaration() {
    return body == null && reader == null;
  }
}
