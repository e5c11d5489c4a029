package dev.heddle.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.Types;
import dev.heddle.frontend.Unsupported;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses types. A named type is parsed where it is defined, when it is first used. */
final class TypeParser {
  private static final WordMap<Type> KEYWORDS =
      new WordMap<Type>(32)
          .put("ptr", Type.PTR)
          .put("i1", Type.I1)
          .put("i8", Type.I8)
          .put("i16", Type.I16)
          .put("i32", Type.I32)
          .put("i64", Type.I64)
          .put("void", Type.VOID)
          .put("half", Type.HALF)
          .put("bfloat", Type.BFLOAT)
          .put("float", Type.FLOAT)
          .put("double", Type.DOUBLE)
          .put("fp128", Type.FP128)
          .put("metadata", Types.METADATA)
          .put("token", Types.EMPTY);

  private static final int LONGEST_WIDTH = 10;
  private static final byte[] IN_SPACE = " addrspace(".getBytes(ISO_8859_1);

  private final Lexer in;
  private final NameIndex names;
  private final boolean shortPointers;
  private final @Nullable Type[] named;
  private final boolean[] inProgress;
  private final RecentTypes recent = new RecentTypes();
  private int openDefinitions;
  private int depth;

  /** If the latest type was a typed pointer, what it points to. */
  private @Nullable Type pointee;

  /** If the latest type was a function's, its signature. */
  private @Nullable Signature function;

  TypeParser(Lexer in, NameIndex names, boolean shortPointers) {
    this.in = in;
    this.names = names;
    this.shortPointers = shortPointers;
    named = new Type[names.size()];
    inProgress = new boolean[names.size()];
  }

  Type type() {
    Type type = typeOrFunction();
    if (function != null) {
      throw in.error("a function type cannot stand here; use a pointer");
    }
    return type;
  }

  /** A type. For a function type it gives the result's, and {@link #function()} the rest. */
  Type typeOrFunction() {
    Type type = in.kind == Token.WORD ? keywordType() : nestedType();
    pointee = null;
    function = null;
    return in.kind == '*' || in.kind == '(' || in.is("addrspace") ? withSuffixes(type) : type;
  }

  @Nullable Type pointee() {
    return pointee;
  }

  @Nullable Signature function() {
    return function;
  }

  /** The pointer type of an optional {@code addrspace(n)}. */
  Type addressSpace() {
    if (!in.is("addrspace")) {
      return Type.PTR;
    }
    int position = in.position();
    in.next();
    in.expect('(');
    // The symbolic spaces of a data layout are all 0 on NVPTX.
    long space = in.accept(Token.STRING) ? 0 : in.expectCount();
    in.expect(')');
    try {
      return Types.pointer(space, shortPointers);
    } catch (CompileError error) {
      throw error.at(position, null);
    }
  }

  private Type withSuffixes(Type start) {
    Type type = start;
    while (in.kind == '*' || in.kind == '(' || in.is("addrspace")) {
      if (in.kind == '(') {
        function = parameters(type);
        pointee = null;
      } else {
        pointee = function == null && !type.isVoid() ? type : null;
        function = null;
        type = addressSpace();
        in.expect('*');
      }
    }
    return type;
  }

  private Signature parameters(Type result) {
    if (openDefinitions > 0) {
      in.skip();
      return Signature.of(result);
    }
    enter();
    List<Parameter> parameters = new ArrayList<>();
    boolean variadic = parameterList(parameters, () -> Parameter.of(type()));
    depth--;
    return new Signature(Parameter.of(result), parameters, parameters.size(), variadic);
  }

  /** Parses {@code (a, b, ...)} into an empty list, and returns whether it has the dots. */
  boolean parameterList(List<Parameter> parameters, Supplier<Parameter> parser) {
    in.expect('(');
    boolean variadic = false;
    while (!variadic && in.kind != ')' && (parameters.isEmpty() || in.accept(','))) {
      variadic = in.accept("...");
      if (!variadic) {
        parameters.add(parser.get());
      }
    }
    in.expect(')');
    return variadic;
  }

  private Type keywordType() {
    Type type = KEYWORDS.findName(in);
    if (type == null) {
      return rareKeywordType();
    }
    int digit = in.end + IN_SPACE.length;
    if (type == Type.PTR && spellsSpace(digit)) {
      type = Types.pointer(in.peek(digit) - '0', shortPointers);
      in.seek(digit + 2);
      return type;
    }
    in.next();
    return type == Type.PTR ? addressSpace() : type;
  }

  /** Whether an address space of one digit follows as LLVM prints it, which saves four tokens. */
  private boolean spellsSpace(int digit) {
    return in.peek(digit + 1) == ')'
        && Scanner.isDigit(in.peek(digit))
        && Arrays.equals(in.text, in.end, digit, IN_SPACE, 0, IN_SPACE.length);
  }

  private Type rareKeywordType() {
    long width = integerWidth();
    if (width >= 0) {
      Type integer = Type.integer(width);
      in.next();
      return integer;
    }
    if (in.is("x86_fp80")
        || in.is("ppc_fp128")
        || in.is("x86_mmx")
        || in.is("x86_amx")
        || in.is("target")) {
      throw Unsupported.onNvptx("the type " + in.name()).at(in.position(), null);
    }
    throw in.expected("a type");
  }

  /** The width that a word such as {@code i32} gives, or -1. */
  private long integerWidth() {
    int length = in.nameEnd - in.nameStart;
    if (in.name[in.nameStart] != 'i' || length < 2 || length > LONGEST_WIDTH) {
      return -1;
    }
    long width = 0;
    for (int at = in.nameStart + 1; at < in.nameEnd; at++) {
      if (!Scanner.isDigit(in.name[at])) {
        return -1;
      }
      width = width * 10 + (in.name[at] - '0');
    }
    return width;
  }

  private Type nestedType() {
    if (openDefinitions > 0 && skipPointee()) {
      return Types.EMPTY;
    }
    enter();
    Type type = in.kind == Token.LOCAL ? namedType() : literalType();
    depth--;
    return type;
  }

  private Type literalType() {
    Type type = recent.accept(in);
    if (type != null) {
      return type;
    }
    int start = in.start;
    type =
        switch (in.kind) {
          case '[' -> sequence(']');
          case '{' -> struct(false);
          case '<' -> in.following() == '{' ? packedStruct() : sequence('>');
          default -> throw in.expected("a type");
        };
    recent.add(start, in.end, type);
    in.next();
    return type;
  }

  /**
   * Steps over a type that only a typed pointer's target is made of. A struct may point to itself,
   * so within a definition such targets must not be resolved.
   */
  private boolean skipPointee() {
    int start = in.start;
    boolean angled = in.accept('<');
    in.skip();
    boolean isPointee =
        (!angled || in.accept('>')) && (in.kind == '*' || in.kind == '(' || in.is("addrspace"));
    if (!isPointee) {
      in.seek(start);
    }
    return isPointee;
  }

  // These three stop at the closing bracket.

  private Type sequence(char closing) {
    in.next();
    if (in.is("vscale")) {
      throw Unsupported.onNvptx("a scalable vector").at(in.position(), null);
    }
    long count = in.expectCount();
    in.expect("x");
    Type element = type();
    in.require(closing);
    return closing == '>' ? Type.vector(element, count) : Type.array(element, count);
  }

  private Type packedStruct() {
    in.next();
    Type type = struct(true);
    in.next();
    in.require('>');
    return type;
  }

  private Type struct(boolean packed) {
    in.expect('{');
    List<Type> fields = new ArrayList<>();
    while (in.kind != '}' && (fields.isEmpty() || in.accept(','))) {
      fields.add(type());
    }
    in.require('}');
    return Type.struct(fields.toArray(new Type[0]), packed);
  }

  private Type namedType() {
    int index = names.find(in);
    if (index < 0) {
      throw in.error("the type " + in.spelling() + " is not defined");
    }
    Type type = named[index];
    if (type == null) {
      if (inProgress[index]) {
        throw in.error("the type " + in.spelling() + " is recursive: it contains itself");
      }
      int use = in.start;
      inProgress[index] = true;
      type = definition(index);
      named[index] = type;
      in.seek(use);
    }
    in.next();
    return type;
  }

  private Type definition(int index) {
    in.seek(names.firstMention(index));
    in.next();
    in.expect('=');
    in.expect("type");
    // A name adds no level of nesting, unless it only names another name.
    int free = in.kind == Token.LOCAL ? 0 : 1;
    openDefinitions++;
    depth -= free;
    Type type = in.is("opaque") ? Types.EMPTY : type();
    depth += free;
    openDefinitions--;
    return type;
  }

  private void enter() {
    if (++depth > Limits.NESTING) {
      throw in.error("types nest deeper than the limit of " + Limits.NESTING);
    }
  }
}
