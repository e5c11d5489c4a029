package dev.heddle.run;

import java.util.List;
import java.util.Map;

/**
 * What a PTX module offers its host, in the order of the text.
 *
 * @param kernels each kernel's parameters
 * @param variables the {@code .global} and {@code .const} variables that it defines at module scope
 */
public record Declarations(Map<String, List<Parameter>> kernels, List<Variable> variables) {
  /**
   * A variable of a module.
   *
   * @param type the PTX type of its elements, without the dot
   */
  public record Variable(String name, String type, long bytes) {
    /** Returns the declared type; untyped bits, which is what most arrays are, count as bytes. */
    public ElementType elementType() {
      return ElementType.named(type).orElse(ElementType.U8);
    }
  }
}
