package dev.heddle.frontend;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.LaunchBound;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.StatedBits;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One set of LLVM's attributes: those of a function, a call, a parameter or a result. */
public final class Attributes {
  /** The keywords of the enum attributes, in the order of their numbers in bitcode, from 1. */
  public static final String KEYWORDS =
      """
      align alwaysinline byval inlinehint inreg minsize naked nest noalias nobuiltin nocapture \
      noduplicate noimplicitfloat noinline nonlazybind noredzone noreturn nounwind optsize \
      readnone readonly returned returns_twice signext alignstack ssp sspreq sspstrong sret \
      sanitize_address sanitize_thread sanitize_memory uwtable zeroext builtin cold optnone \
      inalloca nonnull jumptable dereferenceable dereferenceable_or_null convergent safestack \
      argmemonly swiftself swifterror norecurse inaccessiblememonly inaccessiblemem_or_argmemonly \
      allocsize writeonly speculatable strictfp sanitize_hwaddress nocf_check optforfuzzing \
      shadowcallstack speculative_load_hardening immarg willreturn nofree nosync sanitize_memtag \
      preallocated nomerge null_pointer_is_valid noundef byref mustprogress nocallback hot \
      noprofile vscale_range swiftasync nosanitize_coverage elementtype \
      disable_sanitizer_instrumentation nosanitize_bounds allocalign allocptr allockind \
      presplitcoroutine fn_ret_thunk_extern skipprofile memory nofpclass optdebug writable \
      coro_only_destroy_when_complete dead_on_unwind range sanitize_numerical_stability \
      initializes hybrid_patchable sanitize_realtime sanitize_realtime_blocking coro_elide_safe \
      noext nodivergencesource sanitize_type captures dead_on_return sanitize_alloc_token \
      nocreateundeforpoison denormal_fpenv nooutline flatten\
      """;

  /** The highest number among the {@link #KEYWORDS}. */
  public static final int LAST = 108;

  // The attributes whose arguments matter.
  public static final int ALIGN = 1;
  public static final int BY_VALUE = 3;
  public static final int ALIGN_STACK = 25;
  public static final int MEMORY = 86;
  public static final int RANGE = 92;
  public static final int CAPTURES = 102;
  public static final int DENORMAL_MODES = 106;

  /** In the argument of {@link #MEMORY}: two bits for each location, the arguments' first. */
  public static final int MEMORY_READ = 1;

  public static final int MEMORY_WRITE = 2;

  /** In the argument of {@link #DENORMAL_MODES}: two bits for f32 results, then two for inputs. */
  public static final int F32_MODE_SHIFT = 4;

  private static final int PRESERVE_SIGN = 1;
  private static final int POSITIVE_ZERO = 2;
  private static final int FLUSHING =
      Attribute.FLUSH_F32 | Attribute.FLUSH_F32_INPUTS | Attribute.FLUSH_TO_POSITIVE;

  private static final String PTX = "+ptx";
  private static final long ALL_READS = 0x55_5555_5555_5555L;
  private static final long LARGEST_ALIGNMENT = 1L << 32;
  private static final int USEFUL_ALIGNMENT = 1 << 30;

  private int functionBits;
  private int parameterBits;
  private int alignment;
  private int slotAlignment;
  private boolean byValue;
  private @Nullable Type byValueType;
  private boolean statesF32Mode;
  private String targetCpu = "";
  private int ptx;
  private Map<LaunchBound, List<Integer>> bounds = Map.of();

  /** Checks an alignment in bytes. */
  public static int checkedAlignment(long bytes) {
    if (Long.bitCount(bytes) != 1 || Long.compareUnsigned(bytes, LARGEST_ALIGNMENT) > 0) {
      throw new CompileError("an alignment must be a power of two up to 2^32, not " + bytes);
    }
    return (int) Math.min(bytes, USEFUL_ALIGNMENT);
  }

  /** Adds an enum attribute by its number, with its argument or 0. */
  public void add(int number, long argument) {
    functionBits |= functionBits(number);
    parameterBits |= parameterBits(number);
    switch (number) {
      case ALIGN -> alignment = checkedAlignment(argument);
      case ALIGN_STACK -> slotAlignment = checkedAlignment(argument);
      case BY_VALUE -> byValue = true;
      case MEMORY -> functionBits |= memoryBits(argument);
      case CAPTURES -> parameterBits |= argument == 0 ? Parameter.NO_CAPTURE : 0;
      case DENORMAL_MODES ->
          setF32Mode(
              flushing(argument >> F32_MODE_SHIFT & 3, argument >> (F32_MODE_SHIFT + 2) & 3));
      default -> {}
    }
  }

  /** Adds a string attribute. Unknown ones are ignored. */
  public void add(String key, String value) {
    switch (key) {
      case "target-cpu" -> targetCpu = value;
      case "target-features" -> ptx = highestPtx(value);
      case "unsafe-fp-math" -> functionBits |= value.equals("true") ? Attribute.UNSAFE_FP_MATH : 0;
      case "denormal-fp-math-f32" -> setF32Mode(flushing(value));
      case "nvptx-f32ftz" -> setF32Mode(value.equals("true") ? Attribute.FLUSH_F32 : 0);
      case "denormal-fp-math" -> functionBits |= statesF32Mode ? 0 : flushing(value);
      case "reciprocal-estimates" -> {
        boolean roots = value.startsWith("all") || (value.contains("sqrt") && !value.contains("!"));
        functionBits |= roots ? Attribute.ESTIMATED_ROOTS : 0;
      }
      case "nvvm.kernel" -> functionBits |= Attribute.KERNEL;
      case "nvvm.grid_constant" -> parameterBits |= Parameter.GRID_CONSTANT;
      default -> {
        if (key.startsWith("nvvm.")) {
          addLaunchBound(key, value);
        }
      }
    }
  }

  /** Adds the function attributes of a group. */
  public void addAll(Attributes group) {
    functionBits |= group.functionBits;
    targetCpu = group.targetCpu.isEmpty() ? targetCpu : group.targetCpu;
    ptx = Math.max(ptx, group.ptx);
    if (!group.bounds.isEmpty()) {
      bounds = new HashMap<>(bounds);
      bounds.putAll(group.bounds);
    }
  }

  /** Adds {@code range}, whose ends are sign-extended from a width of up to 64 bits. */
  public void setRange(long low, long end, int width) {
    int zeros = Long.numberOfLeadingZeros(StatedBits.ofRange(low, end, width));
    int others = parameterBits & ((1 << Parameter.LEADING_ZEROS_SHIFT) - 1);
    parameterBits = others | zeros << Parameter.LEADING_ZEROS_SHIFT;
  }

  public void setByValueType(Type type) {
    if (type.isVoid()) {
      throw new CompileError("byval cannot pass void");
    }
    byValueType = type;
  }

  /** Whether it is an older {@code byval}, which leaves the type to its typed pointer. */
  public boolean lacksByValueType() {
    return byValue && byValueType == null;
  }

  /** The {@link Attribute}s of a function or call. */
  public int functionBits() {
    return functionBits;
  }

  /**
   * The parameter that has these attributes.
   *
   * @param pointee what a typed pointer points to, which older {@code byval}s leave unsaid
   */
  public Parameter parameter(Type type, @Nullable Type pointee) {
    Type copied = !byValue ? null : byValueType != null ? byValueType : pointee;
    if (byValue && (copied == null || !type.isPointer())) {
      throw new CompileError("byval needs a pointer, and the type that it points to");
    }
    return new Parameter(type, parameterBits, alignment, slotAlignment, copied);
  }

  void applyTo(Function function, IrModule module) {
    function.setAttributes(function.attributes() | functionBits);
    for (Map.Entry<LaunchBound, List<Integer>> bound : bounds.entrySet()) {
      function.setLaunchBound(bound.getKey(), bound.getValue());
    }
    module.statePtx(ptx);
    if (module.targetCpu().isEmpty()) {
      module.setTargetCpu(targetCpu);
    }
  }

  private void setF32Mode(int flushing) {
    statesF32Mode = true;
    functionBits = (functionBits & ~FLUSHING) | Attribute.OWN_DENORMAL_MODE | flushing;
  }

  /** The number of one half of a denormal mode, in either of its spellings. */
  public static int denormalMode(String name) {
    return switch (name) {
      case "preserve-sign", "preservesign" -> PRESERVE_SIGN;
      case "positive-zero", "positivezero" -> POSITIVE_ZERO;
      default -> 0;
    };
  }

  /** Reads "output,input", or one mode for both. */
  private static int flushing(String modes) {
    int comma = modes.indexOf(',');
    return flushing(
        denormalMode(comma < 0 ? modes : modes.substring(0, comma)),
        denormalMode(modes.substring(comma + 1)));
  }

  /** Inputs must be flushed and results only may be, while {@code .ftz} flushes both. */
  private static int flushing(long output, long input) {
    if (input == PRESERVE_SIGN) {
      return output == PRESERVE_SIGN ? Attribute.FLUSH_F32 : Attribute.FLUSH_F32_INPUTS;
    }
    return input == POSITIVE_ZERO ? Attribute.FLUSH_F32_INPUTS | Attribute.FLUSH_TO_POSITIVE : 0;
  }

  /** The highest version in a list such as "+ptx70,+ptx80,-ptx81,+sm_80", or 0. */
  private static int highestPtx(String features) {
    int highest = 0;
    for (int at = features.indexOf(PTX); at >= 0; at = features.indexOf(PTX, at + 1)) {
      int version = 0;
      int end = Math.min(features.length(), at + PTX.length() + 3);
      for (int i = at + PTX.length(); i < end && Character.isDigit(features.charAt(i)); i++) {
        version = version * 10 + features.charAt(i) - '0';
      }
      highest = Math.max(highest, version);
    }
    return highest;
  }

  private void addLaunchBound(String key, String value) {
    for (LaunchBound bound : LaunchBound.values()) {
      if (bound.attribute().equals(key)) {
        bounds = new HashMap<>(bounds);
        bounds.put(
            bound,
            bound == LaunchBound.BLOCKS_ARE_CLUSTERS || value.isEmpty()
                ? List.of()
                : numbers(key, value));
      }
    }
  }

  private static List<Integer> numbers(String key, String value) {
    String[] parts = value.split(",", 3);
    List<Integer> numbers = new ArrayList<>(parts.length);
    for (String part : parts) {
      try {
        String number = part.trim();
        boolean hex = number.startsWith("0x");
        numbers.add(Integer.parseUnsignedInt(number, hex ? 2 : 0, number.length(), hex ? 16 : 10));
      } catch (NumberFormatException e) {
        throw new CompileError("\"" + key + "\" takes one to three numbers, not \"" + value + "\"");
      }
    }
    return List.copyOf(numbers);
  }

  private static int memoryBits(long locations) {
    long reads = locations & ALL_READS;
    long writes = locations >> 1 & ALL_READS;
    return (reads == 0 ? Attribute.NO_READ : 0)
        | (writes == 0 ? Attribute.NO_WRITE : 0)
        | ((reads | writes) == 1 ? Attribute.ARGUMENT_MEMORY : 0);
  }

  private static int functionBits(int number) {
    return switch (number) {
      case 2 -> Attribute.ALWAYS_INLINE;
      case 4 -> Attribute.INLINE_HINT;
      case 6, 19 -> Attribute.OPT_SIZE;
      case 12, 43 -> Attribute.CONVERGENT;
      case 14 -> Attribute.NO_INLINE;
      case 17 -> Attribute.NO_RETURN;
      case 20 -> Attribute.NO_READ | Attribute.NO_WRITE;
      case 21 -> Attribute.NO_WRITE;
      case 36 -> Attribute.COLD;
      case 37 -> Attribute.OPT_NONE;
      case 45 -> Attribute.ARGUMENT_MEMORY;
      case 52 -> Attribute.NO_READ;
      case 61 -> Attribute.WILL_RETURN;
      case 70 -> Attribute.MUST_PROGRESS;
      default -> 0;
    };
  }

  private static int parameterBits(int number) {
    return switch (number) {
      case 9 -> Parameter.NO_ALIAS;
      case 11 -> Parameter.NO_CAPTURE;
      case 20, 21 -> Parameter.READ_ONLY;
      case 24 -> Parameter.SIGN_EXTEND;
      case 29 -> Parameter.STRUCT_RETURN;
      case 34 -> Parameter.ZERO_EXTEND;
      case 39, 41 -> Parameter.NON_NULL;
      default -> 0;
    };
  }
}
