package dev.heddle.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Spells a kernel's C++ name as {@code c++filt} does, from the Itanium ABI's mangling. It knows the
 * types and template arguments that kernels usually have, and no expressions.
 */
final class Demangler {
  /** Substitutions can double a name's length at each step. */
  private static final int MAX_LENGTH = 1 << 16;

  private static final int MAX_DEPTH = 200;
  private static final String BUILTIN_CODES = "vwbcahstijlmxynofde";
  private static final String[] BUILTINS =
      ("void,wchar_t,bool,char,signed char,unsigned char,short,unsigned short,int,unsigned int,long,"
              + "unsigned long,long long,unsigned long long,__int128,unsigned __int128,float,double,long double")
          .split(",", -1);
  private static final Map<String, String> OTHER_BUILTINS =
      Map.of(
          "Dh", "half", "DF16_", "_Float16", "DF16b", "std::bfloat16_t", "Dn", "decltype(nullptr)");
  private static final Map<Character, String> MODIFIERS =
      Map.of('P', "*", 'R', "&", 'O', "&&", 'K', " const", 'V', " volatile", 'r', " restrict");
  private static final Map<Character, String> LITERAL_SUFFIXES =
      Map.of('i', "", 'j', "u", 'l', "l", 'm', "ul", 'x', "ll", 'y', "ull");

  private final String text;
  private final List<String> substitutions = new ArrayList<>();
  private List<String> templateArguments = List.of();
  private int at = "_Z".length();
  private int depth;

  /** The kernel's own name, as far as it has been read. */
  private String outermost = "";

  private Demangler(String text) {
    this.text = text;
  }

  /** Returns the signature; or as much of the name as can be read; or else the text itself. */
  static String demangle(String text) {
    if (!text.startsWith("_Z")) {
      return text;
    }
    Demangler demangler = new Demangler(text);
    try {
      return demangler.encoding();
    } catch (IndexOutOfBoundsException | IllegalArgumentException _) {
      return demangler.outermost.isEmpty() ? text : demangler.outermost;
    }
  }

  private String encoding() {
    String name = name(true);
    if (at == text.length() || peek() == 'E') {
      return name;
    }
    String result = name.endsWith(">") ? type() + " " : "";
    return (depth == 0 ? result : "") + name + parameters();
  }

  private String parameters() {
    List<String> types = new ArrayList<>();
    while (at < text.length() && peek() != 'E') {
      types.add(type());
    }
    return types.equals(List.of("void")) ? "()" : "(" + join(types) + ")";
  }

  /** Reads the name of a function or a class. Every beginning of it can be referred to later. */
  private String name(boolean ofFunction) {
    if (take("Z")) {
      return localName(ofFunction);
    }
    boolean nested = take("N");
    String name = take("St") ? "std" : "";
    boolean isNew = false;
    do {
      if (isNew) {
        remember(name);
      }
      isNew = peek() != 'S';
      if (peek() == 'I') {
        name += arguments(ofFunction);
      } else if (peek() == 'S' || peek() == 'T') {
        name = reference();
      } else {
        name = (name.isEmpty() ? "" : name + "::") + identifier();
      }
      outermost = depth == 0 ? name : outermost;
    } while (nested ? !take("E") : text.startsWith("I", at) && !name.endsWith(">"));
    return isNew && !ofFunction ? remember(name) : name;
  }

  /** Reads a name that is declared inside a function, as a lambda's is. */
  private String localName(boolean ofFunction) {
    List<String> outer = templateArguments;
    require(++depth < MAX_DEPTH);
    String name = encoding();
    require(take("E"));
    name += "::" + identifier();
    depth--;
    templateArguments = outer;
    return ofFunction ? name : remember(name);
  }

  private String identifier() {
    if (take("Ul")) {
      String parameters = parameters();
      require(take("E"));
      return "{lambda" + parameters + "#" + (index(10) + 1) + "}";
    }
    take("L");
    int length = Integer.parseInt(digits());
    String identifier = text.substring(at, at + length);
    at += length;
    return identifier.startsWith("_GLOBAL__N") ? "(anonymous namespace)" : identifier;
  }

  private String arguments(boolean ofFunction) {
    at++;
    List<String> arguments = argumentList();
    if (ofFunction) {
      templateArguments = arguments;
    }
    String list = join(arguments);
    return "<" + list + (list.endsWith(">") ? " >" : ">");
  }

  private List<String> argumentList() {
    require(++depth < MAX_DEPTH);
    List<String> arguments = new ArrayList<>();
    while (!take("E")) {
      arguments.add(take("J") ? join(argumentList()) : take("L") ? literal() : type());
    }
    depth--;
    return arguments;
  }

  private String literal() {
    char code = peek();
    String type = type();
    String value = (take("n") ? "-" : "") + digits();
    require(take("E"));
    if (code == 'b') {
      return String.valueOf(!value.equals("0"));
    }
    String suffix = LITERAL_SUFFIXES.get(code);
    return suffix != null ? value + suffix : "(" + type + ")" + value;
  }

  private String type() {
    require(++depth < MAX_DEPTH);
    String type = builtin().orElseGet(this::compoundType);
    depth--;
    return type;
  }

  private Optional<String> builtin() {
    int known = BUILTIN_CODES.indexOf(peek());
    if (known >= 0) {
      at++;
      return Optional.of(BUILTINS[known]);
    }
    return OTHER_BUILTINS.keySet().stream().filter(this::take).findFirst().map(OTHER_BUILTINS::get);
  }

  private String compoundType() {
    String modifier = MODIFIERS.get(peek());
    if (modifier != null) {
      at++;
      return remember(type() + modifier);
    }
    return take("Dp") ? remember(type()) : name(false);
  }

  /** Reads a reference to an earlier name or to one of the function's template arguments. */
  private String reference() {
    return text.charAt(at++) == 'S'
        ? substitutions.get(index(36))
        : templateArguments.get(index(10));
  }

  /** Reads {@code _} as 0, {@code 0_} as 1, and so on. */
  private int index(int radix) {
    int end = text.indexOf('_', at);
    int index = end == at ? 0 : Integer.parseInt(text, at, end, radix) + 1;
    at = end + 1;
    return index;
  }

  private String digits() {
    int start = at;
    while (Character.isDigit(peek())) {
      at++;
    }
    return text.substring(start, at);
  }

  private String remember(String name) {
    require(name.length() < MAX_LENGTH);
    substitutions.add(name);
    return name;
  }

  private char peek() {
    return text.charAt(at);
  }

  private boolean take(String code) {
    boolean there = text.startsWith(code, at);
    at += there ? code.length() : 0;
    return there;
  }

  /** Leaves out empty packs. */
  private static String join(List<String> items) {
    require(items.stream().mapToLong(String::length).sum() < MAX_LENGTH);
    return String.join(", ", items.stream().filter(item -> !item.isEmpty()).toList());
  }

  private static void require(boolean understood) {
    if (!understood) {
      throw new IllegalArgumentException("not a known mangling");
    }
  }
}
