package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Whereabouts.Span;
import dev.heddle.emit.debug.Whereabouts.Stay;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.util.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Describes what became of functions: the code of each scope, and where its variables are. A
 * function whose code exists once has this in the entries of its declarations. Any other is
 * <em>abstract</em>, and each copy has entries of its own that name those as their origin.
 */
final class CodeEntries {
  private final Entries entries;
  private final SourceFiles files;
  private final Set<Metadata> abstracts;
  private final Lists locationLists;
  private final Lists rangeLists;

  CodeEntries(
      Entries entries, SourceFiles files, Set<Metadata> abstracts, Lists locations, Lists ranges) {
    this.entries = entries;
    this.files = files;
    this.abstracts = abstracts;
    locationLists = locations;
    rangeLists = ranges;
  }

  void describe(Trace trace, Scopes scopes) {
    boolean isAbstract = abstracts.contains(trace.subprogram());
    Map<@Nullable SourceScope, Die> holders = new HashMap<>();
    for (SourceScope scope : scopes.all()) {
      Die outer = holders.getOrDefault(scope.parent, entries.unit());
      boolean isCopy = isAbstract || scope.call != null;
      Die die = scopeEntry(scope, outer, isCopy);
      holders.put(scope, die == null ? outer : die);
      if (die != null) {
        addRanges(die, trace, scope.ranges);
      }
      if (die != null && scope.parent == null) {
        addFrame(die, trace, isCopy);
      }
      for (Map.Entry<Metadata, Whereabouts> variable : scope.variables.entrySet()) {
        Metadata node = variable.getKey();
        Die declared = entries.of(node);
        if (die != null && !scope.ranges.isEmpty()) {
          Die entry = isCopy ? copy(declared, declared.tag, die) : declared;
          entry.rank = Declarations.rankOf(node);
          Span lifetime = new Span(scopes.firstStop(scope), scope.ranges.last());
          locate(entry, node, variable.getValue(), lifetime, trace);
        }
      }
    }
  }

  /** Null for a block without variables, and for a copy of which no code is left. */
  private @Nullable Die scopeEntry(SourceScope scope, Die outer, boolean isCopy) {
    if (Nodes.isBlock(scope.node) && scope.variables.isEmpty()) {
      return null;
    }
    Die declared = entries.of(scope.node);
    if (isCopy && scope.ranges.isEmpty()) {
      return null;
    }
    int tag = scope.isInlinedCall() ? Tag.INLINED_CALL : declared.tag;
    Die die = isCopy ? copy(declared, tag, outer) : declared;
    DebugLocation call = scope.call;
    if (call != null && scope.isInlinedCall()) {
      die.number(At.CALL_FILE, files.of(call.scope()));
      die.number(At.CALL_LINE, Integer.toUnsignedLong(call.line()));
      die.numberUnlessZero(At.CALL_COLUMN, call.column());
    } else if (scope.parent != null) {
      outer.adopt(die);
    }
    return die;
  }

  /** ptxas finds the frame of a function only if the entry itself has a name. */
  private static void addFrame(Die die, Trace trace, boolean isCopy) {
    Metadata node = trace.subprogram();
    boolean isNamed =
        node.has(Field.LINKAGE_NAME) || (node.has(Field.NAME) && !node.has(Field.DECLARATION));
    die.block(At.FRAME_BASE, new Data().u8(Operation.FRAME_ADDRESS));
    die.string(At.LINKAGE_NAME, isCopy || !isNamed ? trace.symbol() : "");
  }

  private Die copy(Die origin, int tag, Die parent) {
    Die die = entries.child(parent, tag);
    die.refer(At.ORIGIN, origin);
    return die;
  }

  /** A block without code gets an empty range, or its variables would hide those outside it. */
  private void addRanges(Die die, Trace trace, IntList ranges) {
    if (ranges.size() <= 2) {
      die.attribute(At.LOW_PC, Die.ADDRESS).address(trace, ranges.isEmpty() ? 0 : ranges.get(0));
      die.attribute(At.HIGH_PC, Die.ADDRESS).address(trace, ranges.isEmpty() ? 0 : ranges.get(1));
      return;
    }
    Data list = rangeLists.begin(die, At.RANGES);
    for (int i = 0; i < ranges.size(); i++) {
      list.address(trace, ranges.get(i));
    }
    rangeLists.end();
  }

  private void locate(Die die, Metadata node, Whereabouts variable, Span lifetime, Trace trace) {
    Location only = variable.throughout(lifetime);
    if (variable.label() >= 0) {
      die.attribute(At.LOW_PC, Die.ADDRESS).address(trace, variable.label());
    } else if (only == null) {
      addList(die, variable.stays(lifetime), trace);
    } else if (only.constant != null) {
      TypeEntries.constant(die, At.CONSTANT, only.constant, node.node(Field.TYPE));
    } else {
      only.addTo(die);
    }
  }

  /** A variable has one address class, so it keeps only the memory that is of the first one. */
  private void addList(Die die, List<Stay> stays, Trace trace) {
    if (stays.isEmpty()) {
      return;
    }
    int memory = stays.getFirst().location().memoryClass();
    die.numberUnlessZero(At.ADDRESS_CLASS, memory);
    Data list = locationLists.begin(die, At.LOCATION);
    for (Stay stay : stays) {
      if (stay.location().memoryClass() == memory) {
        Data code = stay.location().code;
        list.address(trace, stay.span().start()).address(trace, stay.span().end());
        list.fixed(code.size(), 2).append(code);
      }
    }
    locationLists.end();
  }
}
