package dev.heddle.read.text;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.MetadataTable;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses metadata. A numbered node is parsed where it is defined, when it is first reached. */
final class MetadataParser extends MetadataTable {
  /** The names of debug nodes and their fields, which most modules never need. */
  private static final class DebugWords {
    static final WordMap<Metadata.Kind> KINDS = new WordMap<>(32);
    static final WordMap<Field> FIELDS = new WordMap<>(64);

    static {
      for (Metadata.Kind kind : Metadata.Kind.values()) {
        KINDS.put(kind.spelling(), kind);
      }
      for (Field field : Field.values()) {
        FIELDS.put(field.label(), field);
      }
    }
  }

  private static final long BASE_TYPE_TAG = 0x24;
  private static final long STRING_TYPE_TAG = 0x12;
  private static final long TEMPLATE_VALUE_TAG = 0x30;

  private final Lexer in;
  private final NameIndex names;
  private final TypeParser types;
  private final ConstantParser constants;
  private int depth;

  MetadataParser(Lexer in, NameIndex names, TypeParser types, ConstantParser constants) {
    super(names.size());
    this.in = in;
    this.names = names;
    this.types = types;
    this.constants = constants;
  }

  /** Parses a node, or the number of one, and all that it reaches. */
  Metadata node() {
    int position = in.position();
    if (!(complete() instanceof Metadata node)) {
      throw new CompileError(position, "expected a metadata node");
    }
    return node;
  }

  /** Parses any metadata operand, and all that it reaches. */
  @Nullable Object complete() {
    Object operand = operand();
    if (hasUnread()) {
      int resume = in.start;
      readAll();
      in.seek(resume);
    }
    return operand;
  }

  /** Steps over a node, or the number of one, or a string. */
  void skipNode() {
    in.accept("distinct");
    if (in.kind == Token.METADATA && in.number != Scanner.NAMED) {
      in.next();
    } else if (in.accept(Token.METADATA) || in.accept('!')) {
      in.skip();
    } else {
      throw in.expected("metadata");
    }
  }

  @Override
  protected void read(int index, Metadata node) {
    in.seek(names.firstMention(index));
    in.next();
    in.expect('=');
    fill(node);
  }

  private @Nullable Object operand() {
    if (in.kind == Token.METADATA && in.number != Scanner.NAMED) {
      int index = names.find(in);
      if (index < 0) {
        throw in.error("the metadata " + in.spelling() + " is not defined");
      }
      in.next();
      return reference(index);
    }
    if (in.kind == '!' && in.following() == '"') {
      in.next();
      return in.expectString();
    }
    if (in.kind == '!' || in.kind == Token.METADATA || in.is("distinct")) {
      var node = new Metadata();
      fill(node);
      return node;
    }
    return in.accept("null") ? null : constant();
  }

  private @Nullable Object constant() {
    Type type = types.type();
    if (in.kind == Token.GLOBAL && constants.symbol().global == null) {
      in.next();
      return null;
    }
    return constants.constant(type).asMetadata();
  }

  private void fill(Metadata node) {
    if (++depth > Limits.NESTING) {
      throw in.error("metadata nests deeper than the limit of " + Limits.NESTING);
    }
    in.accept("distinct");
    if (in.accept('!')) {
      items(node, Metadata.Kind.TUPLE, '{', '}');
    } else if (in.kind == Token.METADATA && in.number == Scanner.NAMED) {
      Metadata.Kind kind = DebugWords.KINDS.findName(in);
      in.next();
      if (kind == null) {
        in.skip();
      } else if (kind == Metadata.Kind.EXPRESSION) {
        items(node, kind, '(', ')');
      } else {
        fields(node, kind);
      }
    } else {
      throw in.expected("a metadata node");
    }
    depth--;
  }

  private void items(Metadata node, Metadata.Kind kind, char opening, char closing) {
    in.expect(opening);
    List<@Nullable Object> items = new ArrayList<>();
    while (in.kind != closing && (items.isEmpty() || in.accept(','))) {
      items.add(kind == Metadata.Kind.TUPLE ? operand() : (Object) number());
    }
    in.expect(closing);
    node.setItems(kind, items.toArray());
  }

  private void fields(Metadata node, Metadata.Kind kind) {
    node.setKind(kind);
    boolean isDefinition =
        kind == Metadata.Kind.SUBPROGRAM || kind == Metadata.Kind.GLOBAL_VARIABLE;
    in.expect('(');
    while (in.kind == Token.LABEL) {
      Field field = in.number == Scanner.NAMED ? DebugWords.FIELDS.findName(in) : null;
      boolean isFlags = field == null && in.isNamed("spFlags");
      in.next();
      isDefinition &= field != Field.IS_DEFINITION && !isFlags;
      if (field != null) {
        node.set(field, fieldValue(field));
      } else if (isFlags) {
        setSubprogramFlags(node, number());
      } else {
        skipField();
      }
      in.accept(',');
    }
    in.expect(')');
    node.set(Field.IS_DEFINITION, isDefinition ? 1L : 0L);
    if (!node.has(Field.TAG)) {
      node.set(Field.TAG, defaultTag(kind));
    }
  }

  private static long defaultTag(Metadata.Kind kind) {
    return switch (kind) {
      case BASIC_TYPE -> BASE_TYPE_TAG;
      case STRING_TYPE -> STRING_TYPE_TAG;
      case TEMPLATE_VALUE_PARAMETER -> TEMPLATE_VALUE_TAG;
      default -> 0;
    };
  }

  private @Nullable Object fieldValue(Field field) {
    if (in.kind == Token.STRING) {
      return in.expectString();
    }
    boolean holdsConstants = field.compareTo(Field.VALUE) >= 0;
    boolean isNumber =
        in.kind == Token.INTEGER
            || (in.kind == Token.WORD
                && !holdsConstants
                && !in.is("null")
                && !in.is("distinct")
                && !in.is("i64"));
    return isNumber ? (Object) number() : operand();
  }

  /** Numbers and DWARF's words, joined by bars. */
  private long number() {
    long number = 0;
    do {
      if (in.kind != Token.INTEGER && in.kind != Token.WORD) {
        throw in.expected("a number");
      }
      number |= in.kind == Token.WORD ? DwarfNames.number(in) : Literals.bits(in, Type.I64);
      in.next();
    } while (in.accept('|'));
    return number;
  }

  private void skipField() {
    while (in.kind != ',' && in.kind != ')' && in.kind != Token.END) {
      in.skip();
    }
  }
}
