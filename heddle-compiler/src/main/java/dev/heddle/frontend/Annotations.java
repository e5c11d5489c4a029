package dev.heddle.frontend;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Function;
import dev.heddle.ir.LaunchBound;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Applies {@code !nvvm.annotations}, the older way to state what attributes state now. */
final class Annotations {
  private static final int ALIGNMENT_BITS = 16;

  private Annotations() {}

  /** Applies one entry: a symbol, then pairs of a key and a value. */
  static void apply(Metadata entry) {
    for (int i = 1; i + 1 < entry.size(); i += 2) {
      if (entry.item(0) instanceof Variable variable) {
        annotate(variable, entry.text(i));
      } else if (entry.item(0) instanceof Function function) {
        annotate(function, entry.text(i), entry, i + 1);
      }
    }
  }

  /** Applies an alignment whose upper half is the parameter, from 1, or 0 for the result. */
  static Signature withAlignment(Signature signature, long packed) {
    long index = (packed >>> ALIGNMENT_BITS) - 1;
    if (index >= signature.parameters().size()) {
      return signature;
    }
    Parameter old = index < 0 ? signature.result() : signature.parameter((int) index);
    int alignment = Attributes.checkedAlignment(packed & ((1 << ALIGNMENT_BITS) - 1));
    var aligned =
        new Parameter(old.type(), old.attributes(), old.alignment(), alignment, old.byValue());
    return index < 0
        ? new Signature(
            aligned, signature.parameters(), signature.fixedCount(), signature.variadic())
        : signature.withParameter((int) index, aligned);
  }

  private static void annotate(Variable variable, String key) {
    switch (key) {
      case "managed" -> variable.setRole(Variable.Role.MANAGED);
      case "texture" -> variable.setRole(Variable.Role.TEXTURE);
      case "surface" -> variable.setRole(Variable.Role.SURFACE);
      case "sampler" -> variable.setRole(Variable.Role.SAMPLER);
      default -> {}
    }
  }

  private static void annotate(Function function, String key, Metadata entry, int valueIndex) {
    long number = entry.number(valueIndex);
    switch (key) {
      case "kernel" ->
          function.setAttributes(function.attributes() | (number != 0 ? Attribute.KERNEL : 0));
      case "align" -> function.setSignature(withAlignment(function.signature(), number));
      case "maxntidx", "maxntidy", "maxntidz" ->
          setDimension(function, LaunchBound.MAX_THREADS, key, number);
      case "reqntidx", "reqntidy", "reqntidz" ->
          setDimension(function, LaunchBound.REQUIRED_THREADS, key, number);
      case "cluster_dim_x", "cluster_dim_y", "cluster_dim_z" ->
          setDimension(function, LaunchBound.CLUSTER_SIZE, key, number);
      case "minctasm" -> setBound(function, LaunchBound.MIN_BLOCKS_PER_SM, number);
      case "maxnreg" -> setBound(function, LaunchBound.MAX_REGISTERS, number);
      case "maxclusterrank", "cluster_max_blocks" ->
          setBound(function, LaunchBound.MAX_CLUSTER_RANK, number);
      case "rdoimage" -> mark(function, number, Parameter.TEXTURE);
      case "wroimage", "rdwrimage" -> mark(function, number, Parameter.SURFACE);
      case "sampler" -> mark(function, number, Parameter.SAMPLER);
      case "grid_constant" -> {
        if (entry.item(valueIndex) instanceof Metadata parameters) {
          for (int i = 0; i < parameters.size(); i++) {
            mark(function, parameters.number(i) - 1, Parameter.GRID_CONSTANT);
          }
        }
      }
      default -> {}
    }
  }

  private static void setBound(Function function, LaunchBound bound, long number) {
    function.setLaunchBound(bound, List.of((int) number));
  }

  /** Sets the dimension that the key's last letter names. Those before it default to 1. */
  private static void setDimension(Function function, LaunchBound bound, String key, long number) {
    int dimension = key.charAt(key.length() - 1) - 'x';
    List<Integer> stated = function.launchBound(bound);
    List<Integer> numbers = stated == null ? new ArrayList<>() : new ArrayList<>(stated);
    while (numbers.size() <= dimension) {
      numbers.add(1);
    }
    numbers.set(dimension, (int) number);
    function.setLaunchBound(bound, numbers);
  }

  private static void mark(Function function, long index, int attribute) {
    Signature signature = function.signature();
    if (index >= 0 && index < signature.parameters().size()) {
      Parameter marked = signature.parameter((int) index).with(attribute);
      function.setSignature(signature.withParameter((int) index, marked));
    }
  }
}
