package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;

/**
 * The address spaces that each generic pointer may be in, as a set of bits.
 *
 * <p>A step that is not {@code inbounds} may <em>stray</em> out of its space's window of generic
 * addresses. An access through such a pointer is still in the space, but the address in the space
 * no longer tells the generic one.
 */
public class PointerSpaces extends PointerTrace {
  private static final AddressSpace[] SPACES = AddressSpace.values();
  private static final int NULL = 1 << SPACES.length;
  private static final int STRAYS = NULL << 1;

  /** The set of a pointer that may be anywhere. */
  public static final int ANY = setOf(AddressSpace.GENERIC);

  /** A by-value parameter is in one of these, as lowering will choose. */
  private static final int BY_VALUE = setOf(AddressSpace.LOCAL) | setOf(AddressSpace.PARAM);

  private static final int UNSHARED = BY_VALUE | setOf(AddressSpace.CONSTANT);

  public PointerSpaces(Body body) {
    super(body);
  }

  @SuppressWarnings("EnumOrdinal") // Indexes a table in memory.
  public static int setOf(AddressSpace space) {
    return 1 << space.ordinal();
  }

  /** The one space of a pointer; generic if it is not known. */
  public final AddressSpace of(int pointer) {
    int set = setOf(pointer) & ~STRAYS;
    // Only in the global space is null the same address as the generic one.
    if (set == (NULL | setOf(AddressSpace.GLOBAL))) {
      return AddressSpace.GLOBAL;
    }
    boolean single = Integer.bitCount(set) == 1 && set != NULL;
    return single ? SPACES[Integer.numberOfTrailingZeros(set)] : AddressSpace.GENERIC;
  }

  /** All that is known of a pointer, for {@link #given} to say of a parameter that receives it. */
  public final int setOf(int pointer) {
    return body.type(pointer) == Type.PTR ? factOf(pointer) : setOf(body.type(pointer).space());
  }

  /** Whether a pointer may lie outside the window of its space. Global memory has no window. */
  public final boolean mayStray(int pointer) {
    return (setOf(pointer) & STRAYS) != 0 && of(pointer) != AddressSpace.GLOBAL;
  }

  /** Whether no other thread can write what it points to: the stack, or constants. */
  public final boolean isUnshared(int pointer) {
    int set = setOf(pointer) & ~(STRAYS | NULL);
    return set != NOTHING && (set & ~UNSHARED) == 0;
  }

  /** The set of a root that the body says nothing of, such as a parameter or a load. */
  protected int given(int root) {
    return ANY;
  }

  @Override
  protected final int source(int pointer) {
    return switch (body.op(pointer)) {
      case SPACE_CAST -> NONE;
      case INTTOPTR -> Rounding.origin(body, pointer);
      default -> super.source(pointer);
    };
  }

  @Override
  protected final int own(int pointer) {
    return switch (body.op(pointer)) {
      case PHI, SELECT, FREEZE, UNDEF -> NOTHING;
      case PTR_ADD -> {
        // Null points nowhere, but an offset from it can be any address.
        int set = body.isConstant(body.operand(pointer, 0)) ? ANY : NOTHING;
        yield body.hasAll(pointer, Flag.INBOUNDS) ? set : set | STRAYS;
      }
      case INTTOPTR -> source(pointer) != NONE ? STRAYS : given(pointer);
      case SPACE_CAST -> setOf(body.type(body.operand(pointer, 0)).space());
      case ALLOCA, DYNAMIC_ALLOCA -> setOf(AddressSpace.LOCAL);
      case CONST -> body.isConstant(pointer, 0) ? NULL : ANY;
      case GLOBAL -> body.payload(pointer) instanceof Variable named ? setOf(named.space()) : ANY;
      case PARAM -> body.declaration(pointer).byValue() != null ? BY_VALUE : given(pointer);
      default -> given(pointer);
    };
  }
}
