package dev.heddle.emit.debug;

import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import org.jspecify.annotations.Nullable;

/** Describes types, with their members, enumerators and template parameters. */
final class TypeEntries {
  /** Pairs of a flag of the metadata and the attribute that says the same. */
  private static final int[] FLAGS = {
    Nodes.DECLARATION, At.DECLARATION,
    Nodes.ARTIFICIAL, At.ARTIFICIAL,
    Nodes.EXPLICIT, At.EXPLICIT,
    Nodes.PROTOTYPED, At.PROTOTYPED,
    Nodes.VECTOR, At.VECTOR,
    Nodes.EXPORTS_SYMBOLS, At.EXPORTS_SYMBOLS,
    Nodes.NO_RETURN, At.NO_RETURN,
    Nodes.ENUM_CLASS, At.ENUM_CLASS,
  };

  private static final int PASS_BY_REFERENCE = 4;
  private static final int PASS_BY_VALUE = 5;

  private final Entries entries;
  private final Dimensions dimensions;

  TypeEntries(Entries entries) {
    this.entries = entries;
    dimensions = new Dimensions(entries);
  }

  /** Adds what the flags and the alignment of any node say. */
  static void qualify(Die die, Metadata node) {
    for (int i = 0; i < FLAGS.length; i += 2) {
      die.flag(FLAGS[i + 1], Nodes.hasAny(node, FLAGS[i]));
    }
    // LLVM counts from private to public, and DWARF the other way.
    long access = node.number(Field.FLAGS) & Nodes.ACCESS;
    die.numberUnlessZero(At.ACCESSIBILITY, access == 0 ? 0 : 4 - access);
    die.numberUnlessZero(At.ALIGNMENT, node.number(Field.ALIGN) / 8);
  }

  /** Adds a constant of a type, given its bits or their sign extension. */
  static void constant(Die die, int attribute, long bits, @Nullable Metadata type) {
    long size = Nodes.sizeOf(type);
    int unused = size > 0 && size < Long.SIZE ? Long.SIZE - (int) size : 0;
    boolean signed = Nodes.isSigned(type);
    die.constant(attribute, signed ? bits << unused >> unused : bits << unused >>> unused, signed);
  }

  void describe(Die die, Metadata type) {
    entries.identify(die, type);
    qualify(die, type);
    die.refer(die.tag == Tag.FRIEND ? At.FRIEND : At.TYPE, entries.of(type, Field.BASE_TYPE));
    die.numberUnlessZero(At.ENCODING, type.number(Field.ENCODING));
    switch (type.kind()) {
      case DERIVED_TYPE -> derived(die, type);
      case COMPOSITE_TYPE -> composite(die, type);
      case SUBROUTINE_TYPE -> signature(die, type, true);
      case STRING_TYPE -> dimensions.string(die, type);
      default -> size(die, type);
    }
  }

  /** Adds the result of a subroutine type, and either all parameters or only a final "...". */
  void signature(Die die, Metadata type, boolean withParameters) {
    die.numberUnlessZero(At.CALLING_CONVENTION, type.number(Field.CALLING_CONVENTION));
    if (!(type.get(Field.TYPES) instanceof Metadata types)) {
      return;
    }
    if (types.item(0) instanceof Metadata result) {
      die.refer(At.TYPE, entries.of(result));
    }
    for (int i = 1; i < types.size(); i++) {
      if (!(types.item(i) instanceof Metadata parameterType)) {
        entries.child(die, Tag.MORE_PARAMETERS);
      } else if (withParameters) {
        Die parameter = entries.child(die, Tag.PARAMETER);
        parameter.refer(At.TYPE, entries.of(parameterType));
        parameter.flag(At.ARTIFICIAL, Nodes.hasAny(parameterType, Nodes.ARTIFICIAL));
      }
    }
  }

  void templateParameters(Die owner, Metadata node) {
    for (Metadata parameter : node.nodes(Field.TEMPLATE_PARAMETERS)) {
      Die die = templateParameter(owner, parameter);
      for (Metadata packed : parameter.nodes(Field.VALUE)) {
        templateParameter(die, packed);
      }
    }
  }

  private Die templateParameter(Die owner, Metadata parameter) {
    Die die = entries.child(owner, Entries.tagOf(parameter));
    die.string(At.NAME, parameter.text(Field.NAME));
    die.refer(At.TYPE, entries.of(parameter, Field.TYPE));
    die.string(At.TEMPLATE_NAME, parameter.text(Field.VALUE));
    if (parameter.get(Field.VALUE) instanceof Long value) {
      constant(die, At.CONSTANT, value, parameter.node(Field.TYPE));
    }
    return die;
  }

  private static void size(Die die, Metadata type) {
    if (die.tag != Tag.UNSPECIFIED_TYPE && !Nodes.hasAny(type, Nodes.DECLARATION)) {
      die.number(At.BYTE_SIZE, Math.ceilDiv(type.number(Field.SIZE), 8));
    }
  }

  private void derived(Die die, Metadata type) {
    if (Nodes.hasAny(type, Nodes.STATIC_MEMBER)) {
      die.flag(At.EXTERNAL, true);
      die.flag(At.DECLARATION, !Nodes.hasAny(type, Nodes.DECLARATION));
      if (type.get(Field.EXTRA_DATA) instanceof Long value) {
        constant(die, At.CONSTANT, value, type.node(Field.BASE_TYPE));
      }
      return;
    }
    switch (die.tag) {
      case Tag.MEMBER, Tag.INHERITANCE -> position(die, type);
      case Tag.MEMBER_POINTER -> die.refer(At.CONTAINING_TYPE, entries.of(type, Field.EXTRA_DATA));
      case Tag.POINTER, Tag.REFERENCE, Tag.RVALUE_REFERENCE -> {
        long size = type.number(Field.SIZE) / 8;
        die.numberUnlessZero(At.BYTE_SIZE, size == Data.ADDRESS_SIZE ? 0 : size);
        if (type.get(Field.ADDRESS_SPACE) instanceof Long addressClass) {
          die.number(At.ADDRESS_CLASS, addressClass);
        }
      }
      default -> {}
    }
  }

  private static void position(Die die, Metadata member) {
    long offset = member.number(Field.OFFSET);
    Data path = new Data();
    if (die.tag == Tag.INHERITANCE && Nodes.hasAny(member, Nodes.VIRTUAL)) {
      // The offset, in bytes, is that of the virtual table's entry which holds the real one.
      die.number(At.VIRTUALITY, 1);
      path.u8(Operation.DUP).u8(Operation.DEREF).u8(Operation.UNSIGNED).unsigned(offset);
      path.u8(Operation.MINUS).u8(Operation.DEREF).u8(Operation.PLUS);
    } else {
      long start = Nodes.hasAny(member, Nodes.BIT_FIELD) ? bitField(die, member) : offset;
      path.u8(Operation.PLUS_CONSTANT).unsigned(start / 8);
    }
    die.block(At.MEMBER_LOCATION, path);
  }

  /**
   * DWARF 2 counts from the highest bit of a word of the field's type, which a packed field may
   * overhang. Returns the offset of that word.
   */
  private static long bitField(Die die, Metadata member) {
    long word = Math.max(8, Nodes.sizeOf(member.node(Field.BASE_TYPE)));
    long within = member.number(Field.OFFSET) % word;
    die.number(At.BYTE_SIZE, word / 8);
    die.number(At.BIT_SIZE, member.number(Field.SIZE));
    die.number(At.BIT_OFFSET, word - within - member.number(Field.SIZE));
    return member.number(Field.OFFSET) - within;
  }

  private void composite(Die die, Metadata type) {
    if (die.tag == Tag.VARIANT_PART) {
      variants(die, type);
      return;
    }
    if (die.tag != Tag.ARRAY || Nodes.hasAny(type, Nodes.VECTOR)) {
      size(die, type);
    }
    if (Nodes.hasAny(type, Nodes.PASSED_BY_VALUE | Nodes.PASSED_BY_REFERENCE)) {
      boolean byValue = Nodes.hasAny(type, Nodes.PASSED_BY_VALUE);
      die.number(At.CALLING_CONVENTION, byValue ? PASS_BY_VALUE : PASS_BY_REFERENCE);
    }
    die.refer(At.CONTAINING_TYPE, entries.of(type, Field.VTABLE_HOLDER));
    dimensions.descriptor(die, type);
    templateParameters(die, type);
    for (Metadata element : type.nodes(Field.ELEMENTS)) {
      element(die, element);
    }
  }

  /** Equal enumerators, bounds and fields of different types are one node, but not one entry. */
  private void element(Die owner, Metadata element) {
    if (element.kind() == Kind.ENUMERATOR) {
      Die die = entries.child(owner, Tag.ENUMERATOR);
      die.string(At.NAME, element.text(Field.NAME));
      die.constant(At.CONSTANT, element.number(Field.VALUE), !element.has(Field.IS_UNSIGNED));
    } else if (element.kind() == Kind.SUBRANGE || element.kind() == Kind.GENERIC_SUBRANGE) {
      dimensions.add(owner, element);
    } else if (element.kind() == Kind.DERIVED_TYPE && !Nodes.hasAny(element, Nodes.STATIC_MEMBER)) {
      field(owner, element);
    } else if (element.kind() != Kind.OTHER) {
      owner.adopt(entries.of(element));
    }
  }

  private Die field(Die owner, Metadata member) {
    Die die = entries.child(owner, Entries.tagOf(member));
    if (member.kind() == Kind.DERIVED_TYPE) {
      describe(die, member);
    }
    return die;
  }

  /** The cases of a Rust enum, among which the value of one field chooses. */
  private void variants(Die die, Metadata part) {
    Metadata discriminantType = null;
    if (part.get(Field.DISCRIMINATOR) instanceof Metadata discriminant) {
      die.refer(At.DISCRIMINANT, field(die, discriminant));
      discriminantType = discriminant.node(Field.BASE_TYPE);
    }
    for (Metadata member : part.nodes(Field.ELEMENTS)) {
      Die variant = entries.child(die, Tag.VARIANT);
      if (member.get(Field.EXTRA_DATA) instanceof Long value) {
        constant(variant, At.DISCRIMINANT_VALUE, value, discriminantType);
      }
      field(variant, member);
    }
  }
}
