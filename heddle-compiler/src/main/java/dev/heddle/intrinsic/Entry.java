package dev.heddle.intrinsic;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One overload of one intrinsic: a row of the table with all its groups chosen. Immutable. */
final class Entry implements Intrinsic {
  private static final String REWRITE = "= ";
  private static final String REFUSAL = "! ";

  /** The name that all its overloads share. */
  final String stem;

  final String signature;
  final IntrinsicSignature prototype;
  final Availability needs;

  /** The PTX; null if the intrinsic is rewritten as other IR, or refused. */
  final @Nullable Template template;

  private final String name;
  private final String action;
  private final int effects;
  private final boolean uniform;
  private @Nullable Extent extent;
  private long largestResult = -1;
  private @Nullable AddressSpace testedSpace;
  private @Nullable Likeness likeness;
  private @Nullable Op operation;

  Entry(String stem, String name, String signature, String action, String needs, String traits) {
    this.stem = Table.PREFIX + stem;
    this.name = Table.PREFIX + name;
    this.signature = signature;
    this.action = action;
    this.prototype = new IntrinsicSignature(signature);
    this.needs = new Availability(needs);
    boolean isPtx = !action.startsWith(REWRITE) && !action.startsWith(REFUSAL);
    this.template = isPtx ? new Template(action, prototype) : null;

    List<String> words = TableText.words(traits, " ");
    int allEffects = words.contains("pure") ? Effect.NONE : Effect.GUARDED;
    for (String word : words) {
      int colon = word.indexOf(':');
      if (Character.isDigit(word.charAt(0))) {
        largestResult = new Range(word).highest;
      } else if (word.startsWith("TESTS:")) {
        testedSpace = AddressSpace.valueOf(word.substring(colon + 1));
      } else if (word.startsWith("INDEX:") || word.startsWith("SIZE:")) {
        extent = extentOf(word);
      } else if (colon >= 0) {
        likeness = Likeness.valueOf(word.substring(0, colon));
        operation = Op.valueOf(word.substring(colon + 1));
      } else {
        allEffects |= effectsOf(word);
      }
    }
    this.effects = allEffects;
    this.uniform = words.contains("uniform");
  }

  /** Reads {@code INDEX:block.x} or {@code SIZE:cluster}. The fourth axis has no extent. */
  private static @Nullable Extent extentOf(String trait) {
    int axis = "xyz".indexOf(trait.charAt(trait.length() - 1));
    return trait.endsWith(".w")
        ? null
        : new Extent(trait.contains("cluster"), axis, trait.startsWith("INDEX"));
  }

  private static int effectsOf(String trait) {
    return switch (trait) {
      case "pure", "uniform" -> Effect.NONE;
      case "reads" -> Effect.READS;
      case "writes" -> Effect.WRITES;
      case "arguments" -> Effect.OPERAND_MEMORY;
      case "effect" -> Effect.VOLATILE;
      case "convergent" -> Effect.CONVERGENT;
      case "orders" -> Effect.UNKNOWN;
      case "noreturn" -> Effect.UNKNOWN | Effect.NO_RETURN;
      default -> throw new IllegalArgumentException("no such effect in the table: " + trait);
    };
  }

  /** Builds the IR of a call that fits the prototype. */
  int build(Builder builder, Type result, int[] arguments, int flags) {
    if (action.startsWith(REWRITE)) {
      List<String> words = TableText.words(action.substring(REWRITE.length()), " ");
      return new IntrinsicRewriter(builder, result, arguments, flags).rewrite(words);
    }
    checkConstants(builder.body(), arguments);
    return prototype.build(builder, this, result, arguments);
  }

  /** Writes the PTX of a call, or throws the reason why the target cannot run it. */
  void write(Body body, int call, Target target, InstructionWriter out) {
    if (template == null) {
      throw body.error(call, "cannot compile " + stem + ": " + action.substring(REFUSAL.length()));
    }
    if (!needs.areMetBy(target)) {
      throw body.error(call, stem + " " + needs.explain(target));
    }
    if (out.isOpenCl() ? needs.cudaOnly : needs.openClOnly) {
      String triple = needs.cudaOnly ? "nvptx64-nvidia-cuda" : "nvptx64-nvidia-nvcl";
      throw body.error(call, stem + " needs the texture mode of the triple " + triple);
    }
    out.require(needs.requirement);
    if (needs.removal != null) {
      out.removedAt(needs.removal.lowestPtx(target.gpu()), stem);
    }
    template.write(body, call, target, out);
  }

  private void checkConstants(Body body, int[] arguments) {
    for (int i = 0; i < arguments.length; i++) {
      IntrinsicOperand slot = prototype.parameters.get(i);
      if (!slot.isInRange(body, arguments[i])) {
        throw new CompileError(
            "argument "
                + (i + 1)
                + " of "
                + stem
                + " must be "
                + slot.range
                + ", but is "
                + body.signed(arguments[i]));
      }
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int effects() {
    return effects;
  }

  @Override
  public long largestResult() {
    return largestResult;
  }

  @Override
  public boolean isUniform() {
    return uniform;
  }

  @Override
  public @Nullable Extent extent() {
    return extent;
  }

  @Override
  public @Nullable Intrinsic inSpace(AddressSpace space) {
    if ((effects & Effect.OPERAND_MEMORY) != 0 && signature.contains("(p0")) {
      String wanted = signature.replace("(p0", "(p" + space.number());
      for (Entry other : Table.overloads(stem)) {
        if (other.signature.equals(wanted) && other.template != null) {
          return other;
        }
      }
    }
    return null;
  }

  @Override
  public @Nullable AddressSpace testedSpace() {
    return testedSpace;
  }

  @Override
  public @Nullable Op operation(Likeness asked) {
    return likeness == asked ? operation : null;
  }

  @Override
  public boolean flushes() {
    return action.contains(".ftz");
  }

  @Override
  public boolean needsConstant(int operand) {
    return prototype.operands.get(operand).immediate;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Entry entry
        && name.equals(entry.name)
        && signature.equals(entry.signature);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
