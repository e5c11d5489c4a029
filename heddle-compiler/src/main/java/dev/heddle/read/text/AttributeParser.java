package dev.heddle.read.text;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.Attributes;
import dev.heddle.frontend.GlobalsBuilder;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.IntegerMath;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import org.jspecify.annotations.Nullable;

/** Parses the attributes of functions, calls and parameters. */
final class AttributeParser {
  private static final WordMap<Integer> NUMBERS = numbers();
  private static final int ALL_MEMORY = Attributes.MEMORY_READ | Attributes.MEMORY_WRITE;

  private final Lexer in;
  private final TypeParser types;
  private final NameIndex groupNames;
  private final @Nullable Attributes[] groups;

  AttributeParser(Lexer in, TypeParser types, NameIndex groupNames) {
    this.in = in;
    this.types = types;
    this.groupNames = groupNames;
    groups = new Attributes[groupNames.size()];
  }

  /** A type and its attributes. */
  Parameter parameter() {
    return parameter(types.type());
  }

  /** The attributes of a parameter whose type has just been parsed. */
  Parameter parameter(Type type) {
    Type pointee = types.pointee();
    Attributes attributes = optional();
    return attributes == null ? Parameter.of(type) : attributes.parameter(type, pointee);
  }

  /** The attributes of a parameter or result, or null if there are none. */
  @Nullable Attributes optional() {
    if (in.kind != Token.STRING && NUMBERS.find(in) == null) {
      return null;
    }
    var attributes = new Attributes();
    addAll(attributes);
    return attributes;
  }

  /** Adds the attributes of a function or call, which may name groups. */
  void addWithGroups(Attributes attributes) {
    addAll(attributes);
    while (atGroup()) {
      attributes.addAll(group());
      addAll(attributes);
    }
  }

  /** The {@link Attribute}s after a call's arguments. */
  int ofCall() {
    int bits = 0;
    for (Attributes attributes = nextOfCall(); attributes != null; attributes = nextOfCall()) {
      bits |= attributes.functionBits();
    }
    return bits;
  }

  /** A calling convention, or 0. Only the kernel's makes a difference. */
  long convention() {
    if (in.kind != Token.WORD) {
      return 0;
    }
    if (in.accept("ptx_kernel")) {
      return GlobalsBuilder.KERNEL_CONVENTION;
    }
    if (in.accept("cc")) {
      return in.expectCount();
    }
    int length = in.nameEnd - in.nameStart;
    if (length > 2
        && in.name[in.nameStart] == 'c'
        && in.name[in.nameStart + 1] == 'c'
        && Scanner.isDigit(in.name[in.nameStart + 2])) {
      long number = in.isNamed("cc71") ? GlobalsBuilder.KERNEL_CONVENTION : 0;
      in.next();
      return number;
    }
    boolean endsInCc =
        length > 2 && in.name[in.nameEnd - 1] == 'c' && in.name[in.nameEnd - 2] == 'c';
    if (endsInCc || in.is("ptx_device") || in.is("spir_kernel") || in.is("spir_func")) {
      in.next();
    }
    return 0;
  }

  private @Nullable Attributes nextOfCall() {
    return atGroup() ? group() : optional();
  }

  private boolean atGroup() {
    return in.kind == Token.HASH && in.number != Scanner.NAMED;
  }

  /** A group by its number. As in LLVM, one that is not defined is empty. */
  private Attributes group() {
    int index = groupNames.find(in);
    Attributes group = index < 0 ? new Attributes() : groups[index];
    if (group == null) {
      int use = in.start;
      in.seek(groupNames.firstMention(index));
      in.next();
      in.expect('=');
      in.expect('{');
      group = new Attributes();
      addAll(group);
      if (in.kind != '}') {
        throw in.expected("an attribute");
      }
      groups[index] = group;
      in.seek(use);
    }
    in.next();
    return group;
  }

  private void addAll(Attributes attributes) {
    while (true) {
      int start = in.start;
      try {
        if (in.kind == Token.STRING) {
          String key = in.expectString();
          attributes.add(key, in.accept('=') ? in.expectString() : "");
          continue;
        }
        Integer number = NUMBERS.accept(in);
        if (number == null) {
          return;
        }
        attributes.add(number, argument(number, attributes));
      } catch (CompileError error) {
        throw error.at(in.position(start), null);
      }
    }
  }

  private long argument(int number, Attributes attributes) {
    if (number == Attributes.ALIGN || number == Attributes.ALIGN_STACK) {
      in.accept('=');
      return in.kind == '(' ? in.expectArgument() : in.expectCount();
    }
    if (in.kind != '(') {
      return 0;
    }
    int opening = in.start;
    in.next();
    long argument = 0;
    switch (number) {
      case Attributes.BY_VALUE -> attributes.setByValueType(types.type());
      case Attributes.RANGE -> range(attributes);
      case Attributes.MEMORY -> argument = memory();
      case Attributes.CAPTURES -> argument = in.accept("none") && in.kind == ')' ? 0 : 1;
      case Attributes.DENORMAL_MODES -> argument = denormalModes();
      default -> {}
    }
    in.seek(opening);
    in.skip();
    return argument;
  }

  private void range(Attributes attributes) {
    Type type = types.type();
    if (type.bits() <= Long.SIZE && Literals.isNumber(in, type) && type.isInteger()) {
      long low = IntegerMath.signExtend(Literals.bits(in, type), type.bits());
      in.next();
      if (in.accept(',') && Literals.isNumber(in, type)) {
        attributes.setRange(low, Literals.bits(in, type), type.bits());
      }
    }
  }

  /** Gives the accesses to arguments' memory, and above them those to all other memory. */
  private long memory() {
    int arguments = 0;
    int others = 0;
    do {
      boolean isDefault = in.kind != Token.LABEL;
      boolean isArguments = !isDefault && in.isNamed("argmem");
      in.accept(Token.LABEL);
      int access = memoryAccess();
      arguments = isDefault || isArguments ? access : arguments;
      others |= isArguments ? 0 : access;
    } while (in.accept(','));
    return arguments | others << 2;
  }

  private int memoryAccess() {
    if (in.accept("read")) {
      return Attributes.MEMORY_READ;
    }
    if (in.accept("write")) {
      return Attributes.MEMORY_WRITE;
    }
    if (in.accept("none")) {
      return 0;
    }
    in.expect("readwrite");
    return ALL_MEMORY;
  }

  /** A mode for results, perhaps one for inputs after a bar, and perhaps both again for floats. */
  private long denormalModes() {
    long f32Mode;
    do {
      in.accept(Token.LABEL);
      int output = denormalMode();
      f32Mode = output | (in.accept('|') ? denormalMode() : output) << 2;
    } while (in.accept(','));
    return f32Mode << Attributes.F32_MODE_SHIFT;
  }

  private int denormalMode() {
    int mode = Attributes.denormalMode(in.spelling());
    in.next();
    return mode;
  }

  private static WordMap<Integer> numbers() {
    var numbers = new WordMap<Integer>(128);
    int number = 0;
    for (String keyword : Attributes.KEYWORDS.split(" ", -1)) {
      numbers.put(keyword, ++number);
    }
    return numbers;
  }
}
