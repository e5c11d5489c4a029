package dev.heddle.emit.debug;

import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import java.util.Set;

/** Describes what the source says of functions, variables and namespaces, wherever they end up. */
final class Declarations {
  private static final int INLINED = 1;

  private final Set<Metadata> abstracts;
  private final Entries entries;
  private final TypeEntries types;

  Declarations(Entries entries, Set<Metadata> abstracts) {
    this.abstracts = abstracts;
    this.entries = entries;
    types = new TypeEntries(entries);
  }

  /** Describes every entry that was asked for, and all that those refer to. */
  void describeAll() {
    for (Metadata node = entries.nextUndescribed();
        node != null;
        node = entries.nextUndescribed()) {
      Die die = entries.of(node);
      boolean definesMember = node.kind() == Kind.SUBPROGRAM && node.has(Field.DECLARATION);
      entries.place(die, definesMember ? null : Nodes.scopeOf(node));
      describe(die, node);
    }
  }

  private void describe(Die die, Metadata node) {
    switch (node.kind()) {
      case SUBPROGRAM -> subprogram(die, node);
      case GLOBAL_VARIABLE -> global(die, node);
      case LOCAL_VARIABLE -> local(die, node);
      case IMPORTED_ENTITY -> {
        entries.identify(die, node);
        die.refer(At.IMPORT, entries.of(node, Field.ENTITY));
      }
      case NAMESPACE, MODULE, COMMON_BLOCK, LABEL -> {
        entries.identify(die, node);
        die.flag(At.EXPORTS_SYMBOLS, node.has(Field.EXPORT_SYMBOLS));
      }
      case LEXICAL_BLOCK -> {}
      default -> types.describe(die, node);
    }
  }

  private void subprogram(Die die, Metadata node) {
    if (!completesDeclaration(die, node) && node.get(Field.TYPE) instanceof Metadata type) {
      types.signature(die, type, !node.has(Field.IS_DEFINITION));
    }
    if (node.has(Field.VIRTUALITY)) {
      long index = node.number(Field.VIRTUAL_INDEX);
      die.number(At.VIRTUALITY, node.number(Field.VIRTUALITY));
      die.block(At.VTABLE_ENTRY, new Data().u8(Operation.UNSIGNED).unsigned(index));
      die.refer(At.CONTAINING_TYPE, entries.of(node, Field.CONTAINING_TYPE));
    }
    die.numberUnlessZero(At.INLINE, abstracts.contains(node) ? INLINED : 0);
    types.templateParameters(die, node);
    for (Metadata retained : node.nodes(Field.RETAINED_NODES)) {
      entries.of(retained);
    }
  }

  private void global(Die die, Metadata node) {
    if (!completesDeclaration(die, node)) {
      die.refer(At.TYPE, entries.of(node, Field.TYPE));
    }
    types.templateParameters(die, node);
  }

  /** Names a function or global, and tells whether a member's declaration gives the rest. */
  private boolean completesDeclaration(Die die, Metadata node) {
    if (node.get(Field.DECLARATION) instanceof Metadata declaration) {
      die.refer(At.SPECIFICATION, entries.of(declaration));
      die.string(At.LINKAGE_NAME, node.text(Field.LINKAGE_NAME));
      entries.locate(die, node);
      return true;
    }
    entries.identify(die, node);
    TypeEntries.qualify(die, node);
    die.flag(At.EXTERNAL, !node.has(Field.IS_LOCAL));
    die.flag(
        At.DECLARATION, !node.has(Field.IS_DEFINITION) && !Nodes.hasAny(node, Nodes.DECLARATION));
    return false;
  }

  private void local(Die die, Metadata node) {
    entries.identify(die, node);
    TypeEntries.qualify(die, node);
    die.refer(At.TYPE, entries.of(node, Field.TYPE));
    die.rank = rankOf(node);
    Die function = die.parent;
    if (function != null && die.rank == 1 && Nodes.hasAny(node, Nodes.OBJECT_POINTER)) {
      function.refer(At.OBJECT_POINTER, die);
    }
  }

  /** The {@link Die#rank} of a local variable. */
  static long rankOf(Metadata variable) {
    return variable.has(Field.ARGUMENT) ? variable.number(Field.ARGUMENT) : Long.MAX_VALUE;
  }
}
