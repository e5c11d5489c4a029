package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Directives.Section;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one compile unit, in which each node that others refer to has one. An entry starts
 * empty and waits in a queue to be described, so that neither deep nor cyclic types need recursion.
 */
final class Entries {
  /** About what an entry costs in memory, counted against the limit on debug information. */
  private static final int ENTRY_BYTES = 128;

  private final SourceFiles files;
  private final IdentityHashMap<Metadata, Die> known = new IdentityHashMap<>();
  private final Deque<Metadata> undescribed = new ArrayDeque<>();
  private final Die unit;
  private final Abbreviations shapes;
  private long count;

  Entries(Metadata node, SourceFiles files, Abbreviations shapes) {
    this.files = files;
    this.shapes = shapes;
    unit = create(Tag.UNIT);
    unit.string(At.PRODUCER, node.text(Field.PRODUCER));
    unit.numberUnlessZero(At.LANGUAGE, node.number(Field.LANGUAGE));
    if (node.get(Field.FILE) instanceof Metadata file) {
      unit.string(At.NAME, file.text(Field.FILENAME));
      unit.string(At.DIRECTORY, file.text(Field.DIRECTORY));
    }
    unit.attribute(At.STATEMENT_LIST, Die.DATA4).offset(Section.LINES, 0);
    // The base of the addresses in location and range lists.
    unit.attribute(At.LOW_PC, Die.ADDRESS).fixed(0, Data.ADDRESS_SIZE);
    files.of(node);
  }

  Die unit() {
    return unit;
  }

  Die of(Metadata wanted) {
    Metadata node = Nodes.withoutNewQualifiers(wanted);
    Die die = known.get(node);
    if (die == null) {
      die = create(tagOf(node));
      known.put(node, die);
      undescribed.add(node);
    }
    return die;
  }

  /** The entry of what a field names, if it names a node. */
  @Nullable Die of(Metadata node, Field field) {
    return node.get(field) instanceof Metadata target ? of(target) : null;
  }

  /** A new child, which nothing else can ask for. */
  Die child(Die parent, int tag) {
    return parent.add(create(tag));
  }

  /** The next node whose entry is still empty, or null. */
  @Nullable Metadata nextUndescribed() {
    return undescribed.poll();
  }

  /** Puts an entry that has no parent yet in a scope, or else in the unit. */
  void place(Die die, @Nullable Metadata scope) {
    if (die.parent == null && scope != null && canHoldEntries(scope)) {
      of(scope).adopt(die);
    }
    if (die.parent == null) {
      unit.add(die);
    }
  }

  /** Gives an entry the name of a node, and the place of its declaration. */
  void identify(Die die, Metadata node) {
    // ptxas crashes on a function with local variables whose names come in the other order.
    die.string(At.LINKAGE_NAME, node.text(Field.LINKAGE_NAME));
    die.string(At.NAME, node.text(Field.NAME));
    locate(die, node);
  }

  void locate(Die die, Metadata node) {
    if (node.has(Field.LINE) && node.has(Field.FILE)) {
      die.number(At.FILE, files.of(node));
      die.number(At.LINE, node.number(Field.LINE));
    }
  }

  static int tagOf(Metadata node) {
    return switch (node.kind()) {
      case SUBPROGRAM -> Tag.SUBPROGRAM;
      case LEXICAL_BLOCK -> Tag.BLOCK;
      case NAMESPACE -> Tag.NAMESPACE;
      case MODULE -> Tag.MODULE;
      case COMMON_BLOCK -> Tag.COMMON_BLOCK;
      case SUBROUTINE_TYPE -> Tag.SUBROUTINE_TYPE;
      case TEMPLATE_TYPE_PARAMETER -> Tag.TEMPLATE_TYPE;
      case GLOBAL_VARIABLE -> Tag.VARIABLE;
      case LOCAL_VARIABLE -> node.has(Field.ARGUMENT) ? Tag.PARAMETER : Tag.VARIABLE;
      case LABEL -> Tag.LABEL;
      default -> {
        long tag = node.number(Field.TAG);
        yield tag > 0 && tag <= Tag.HIGHEST && tag != Tag.UNIT ? (int) tag : Tag.UNSPECIFIED_TYPE;
      }
    };
  }

  private static boolean canHoldEntries(Metadata scope) {
    return switch (scope.kind()) {
      case SUBPROGRAM, LEXICAL_BLOCK, NAMESPACE, MODULE, COMMON_BLOCK, COMPOSITE_TYPE -> true;
      default -> false;
    };
  }

  private Die create(int tag) {
    DebugInfo.checkSize(++count * ENTRY_BYTES);
    return new Die(tag, shapes);
  }
}
