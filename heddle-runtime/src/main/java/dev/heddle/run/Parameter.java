package dev.heddle.run;

/**
 * A kernel's parameter, as the PTX declares it.
 *
 * @param name its name in the PTX
 * @param type the PTX type without its dot, such as {@code u64}; of an array, the element's type
 * @param bytes its whole size
 * @param array whether it is an array, which is how a struct or a vector is passed by value
 * @param pointer whether it has the {@code .ptr} attribute, which compilers may leave out
 */
public record Parameter(String name, String type, int bytes, boolean array, boolean pointer) {
  /** Returns the type as errors show it: {@code u32}, {@code ptr} or {@code 24 bytes}. */
  @Override
  public String toString() {
    return array ? bytes + " bytes" : pointer ? "ptr" : type;
  }
}
