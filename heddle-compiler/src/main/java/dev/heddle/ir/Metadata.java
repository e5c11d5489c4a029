package dev.heddle.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of metadata: a tuple, a DWARF expression, or a debug node with named fields. Nodes are
 * compared by identity, and do not change once they are read. A field that is absent, or that holds
 * the wrong sort of thing, reads as 0, "" or null. Nodes may form cycles through any field.
 */
public final class Metadata {
  /** The sorts of node, each with the name that LLVM assembly gives it. */
  public enum Kind {
    TUPLE(""),
    /** Its items are DWARF operations and their operands. */
    EXPRESSION("DIExpression"),
    LOCATION("DILocation"),
    COMPILE_UNIT("DICompileUnit"),
    FILE("DIFile"),
    SUBPROGRAM("DISubprogram"),
    LEXICAL_BLOCK("DILexicalBlock"),
    LEXICAL_BLOCK_FILE("DILexicalBlockFile"),
    NAMESPACE("DINamespace"),
    MODULE("DIModule"),
    COMMON_BLOCK("DICommonBlock"),
    BASIC_TYPE("DIBasicType"),
    STRING_TYPE("DIStringType"),
    DERIVED_TYPE("DIDerivedType"),
    COMPOSITE_TYPE("DICompositeType"),
    SUBROUTINE_TYPE("DISubroutineType"),
    SUBRANGE("DISubrange"),
    /** The bounds of every dimension of an array whose rank is not fixed. */
    GENERIC_SUBRANGE("DIGenericSubrange"),
    ENUMERATOR("DIEnumerator"),
    TEMPLATE_TYPE_PARAMETER("DITemplateTypeParameter"),
    TEMPLATE_VALUE_PARAMETER("DITemplateValueParameter"),
    GLOBAL_VARIABLE("DIGlobalVariable"),
    GLOBAL_VARIABLE_EXPRESSION("DIGlobalVariableExpression"),
    LOCAL_VARIABLE("DILocalVariable"),
    LABEL("DILabel"),
    IMPORTED_ENTITY("DIImportedEntity"),
    /** A node of which nothing is kept. */
    OTHER("");

    private final String spelling;

    Kind(String spelling) {
      this.spelling = spelling;
    }

    public String spelling() {
      return spelling;
    }
  }

  /** The fields that are kept, at most 64, each with the label that LLVM assembly gives it. */
  public enum Field {
    LINE("line"),
    COLUMN("column"),
    SCOPE("scope"),
    INLINED_AT("inlinedAt"),
    TAG("tag"),
    NAME("name"),
    LINKAGE_NAME("linkageName"),
    FILE("file"),
    FILENAME("filename"),
    DIRECTORY("directory"),
    TYPE("type"),
    BASE_TYPE("baseType"),
    TYPES("types"),
    ELEMENTS("elements"),
    SIZE("size"),
    ALIGN("align"),
    OFFSET("offset"),
    ENCODING("encoding"),
    /** LLVM's {@code DIFlag} bits. */
    FLAGS("flags"),
    ARGUMENT("arg"),
    SCOPE_LINE("scopeLine"),
    IS_LOCAL("isLocal"),
    IS_DEFINITION("isDefinition"),
    IS_OPTIMIZED("isOptimized"),
    IS_UNSIGNED("isUnsigned"),
    EXPORT_SYMBOLS("exportSymbols"),
    UNIT("unit"),
    DECLARATION("declaration"),
    RETAINED_NODES("retainedNodes"),
    TEMPLATE_PARAMETERS("templateParams"),
    DISCRIMINATOR("discriminator"),
    LANGUAGE("language"),
    PRODUCER("producer"),
    /** 0 for none, 1 for full information, 2 for line tables, 3 for directives only. */
    EMISSION_KIND("emissionKind"),
    ENUMS("enums"),
    RETAINED_TYPES("retainedTypes"),
    GLOBALS("globals"),
    IMPORTS("imports"),
    ENTITY("entity"),
    VARIABLE("var"),
    EXPRESSION("expr"),
    CALLING_CONVENTION("cc"),
    /** 1 for a virtual function, 2 for a pure one. */
    VIRTUALITY("virtuality"),
    VIRTUAL_INDEX("virtualIndex"),
    CONTAINING_TYPE("containingType"),
    VTABLE_HOLDER("vtableHolder"),
    DATA_LOCATION("dataLocation"),
    ASSOCIATED("associated"),
    ALLOCATED("allocated"),
    LENGTH_VARIABLE("stringLength"),
    LENGTH_LOCATION("stringLengthExpression"),
    STRING_LOCATION("stringLocationExpression"),
    // From here on, zero is not the same as absent.
    VALUE("value"),
    EXTRA_DATA("extraData"),
    COUNT("count"),
    LOWER_BOUND("lowerBound"),
    UPPER_BOUND("upperBound"),
    STRIDE("stride"),
    RANK("rank"),
    ADDRESS_SPACE("dwarfAddressSpace");

    private final String label;

    Field(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  private static final @Nullable Object[] EMPTY = {};

  private Kind kind = Kind.OTHER;
  private long present;

  // Each is a Metadata, a String, a Long, a Global or null.
  private @Nullable Object[] items = EMPTY;

  /** Makes this a tuple or an expression, which keeps the array. */
  public void setItems(Kind kind, @Nullable Object[] items) {
    this.kind = kind;
    this.items = items;
  }

  public void setKind(Kind kind) {
    this.kind = kind;
  }

  /** Sets a field while the node is read. Null, "" and a 0 that means nothing leave it absent. */
  public void set(Field field, @Nullable Object value) {
    boolean isZero = value instanceof Long number && number == 0;
    if (value == null || "".equals(value) || (isZero && field.compareTo(Field.VALUE) < 0)) {
      return;
    }
    int index = indexOf(field);
    if (!has(field)) {
      int count = Long.bitCount(present);
      if (count == items.length) {
        items = Arrays.copyOf(items, count * 2 + 4);
      }
      System.arraycopy(items, index, items, index + 1, count - index);
      present |= bit(field);
    }
    items[index] = value;
  }

  public Kind kind() {
    return kind;
  }

  public boolean has(Field field) {
    return (present & bit(field)) != 0;
  }

  /** A field's node, string, number (a Long) or symbol, or null. */
  public @Nullable Object get(Field field) {
    return has(field) ? items[indexOf(field)] : null;
  }

  /** A number, an integer constant (sign-extended), a float's bits, or 1 for true. */
  public long number(Field field) {
    return get(field) instanceof Long number ? number : 0;
  }

  /** A string, with one char for each byte. */
  public String text(Field field) {
    return get(field) instanceof String text ? text : "";
  }

  public @Nullable Metadata node(Field field) {
    return get(field) instanceof Metadata node ? node : null;
  }

  /** The nodes in the tuple that a field names, without its nulls. */
  public List<Metadata> nodes(Field field) {
    List<Metadata> nodes = new ArrayList<>();
    if (get(field) instanceof Metadata tuple) {
      for (int i = 0; i < tuple.size(); i++) {
        if (tuple.item(i) instanceof Metadata node) {
          nodes.add(node);
        }
      }
    }
    return nodes;
  }

  /** Whether this is a compile unit that asks for variables and types, and not only for lines. */
  public boolean isFullUnit() {
    return number(Field.EMISSION_KIND) == 1;
  }

  /** How many items a tuple or an expression has. */
  public int size() {
    return present == 0 ? items.length : 0;
  }

  /** An item's node, string, number or symbol; null for {@code null} and past the end. */
  public @Nullable Object item(int index) {
    return index < size() ? items[index] : null;
  }

  public long number(int index) {
    return item(index) instanceof Long number ? number : 0;
  }

  public String text(int index) {
    return item(index) instanceof String text ? text : "";
  }

  private int indexOf(Field field) {
    return Long.bitCount(present & (bit(field) - 1));
  }

  @SuppressWarnings("EnumOrdinal") // Never stored outside the process.
  private static long bit(Field field) {
    return 1L << field.ordinal();
  }
}
