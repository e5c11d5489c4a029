package dev.heddle.frontend;

import dev.heddle.analysis.Cfg;
import dev.heddle.ir.AliasTags;
import dev.heddle.ir.AliasTags.Domain;
import dev.heddle.ir.AliasTags.Scopes;
import dev.heddle.ir.AliasTags.TypeTag;
import dev.heddle.ir.Body;
import dev.heddle.ir.Metadata;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one function's metadata on aliasing into {@link AliasTags}. What is odd is ignored. */
final class AliasMetadata {
  private static final int DEEPEST_TYPE = 32;

  /** No more of one list are looked at, so that an access takes constant time. */
  private static final int LONGEST_LIST = 256;

  private final Body body;
  private final IdentityHashMap<Metadata, AliasTags> types = new IdentityHashMap<>(4);
  private final Map<Object, Numbering> domains = new HashMap<>();

  /** The lists of scopes that {@code llvm.experimental.noalias.scope.decl} starts, and where. */
  private final List<Metadata> started = new ArrayList<>();

  private final IntList startBlocks = new IntList(0);

  /** A domain and its scopes. The last bit stands for all that have none of their own. */
  private static final class Numbering {
    final Domain domain = new Domain();
    final List<Object> scopes = new ArrayList<>();

    long bitOf(Object scope) {
      if (scopes.size() < Long.SIZE - 1 && !scopes.contains(scope)) {
        scopes.add(scope);
      }
      return 1L << (scopes.contains(scope) ? scopes.indexOf(scope) : Long.SIZE - 1);
    }
  }

  AliasMetadata(Body body) {
    this.body = body;
  }

  /** Applies {@code !tbaa}. */
  void attachType(int access, Metadata tag) {
    AliasTags typed = types.computeIfAbsent(tag, _ -> new AliasTags(typeOf(tag), List.of()));
    AliasTags known = AliasTags.of(body, access);
    body.setPayload(access, known == null ? typed : new AliasTags(typed.type(), known.scopes()));
  }

  /** Applies {@code !alias.scope}, which says what an access is within, or {@code !noalias}. */
  void attachScopes(int access, Metadata list, boolean within) {
    for (int i = 0; i < list.size() && list.size() <= LONGEST_LIST; i++) {
      if (list.item(i) instanceof Metadata scope && scope.item(1) instanceof Metadata domain) {
        Numbering numbering = numberingOf(domain);
        long bit = numbering.bitOf(identity(scope));
        add(access, new Scopes(numbering.domain, within ? bit : 0, within || bit < 0 ? 0 : bit));
      }
    }
  }

  void startScopes(Metadata list, int block) {
    started.add(list);
    startBlocks.add(block);
  }

  /** Marks the domains that start in a loop, once the body is complete. */
  void finish() {
    for (int i = 0; i < started.size() && !domains.isEmpty(); i++) {
      Metadata list = started.get(i);
      for (int k = 0; Cfg.of(body).mayRepeat(startBlocks.get(i)) && k < list.size(); k++) {
        if (list.item(k) instanceof Metadata scope && scope.item(1) instanceof Metadata domain) {
          numberingOf(domain).domain.markRepeating();
        }
      }
    }
  }

  /** A scope may be left out only together with its domain. */
  private void add(int access, Scopes more) {
    AliasTags known = AliasTags.of(body, access);
    List<Scopes> scopes = new ArrayList<>(known == null ? List.of() : known.scopes());
    for (int i = 0; known != null && i < scopes.size(); i++) {
      Scopes old = scopes.get(i);
      if (old.domain() == more.domain()) {
        scopes.set(
            i, new Scopes(old.domain(), old.within() | more.within(), old.apart() | more.apart()));
        body.setPayload(access, new AliasTags(known.type(), scopes));
        return;
      }
    }
    if (scopes.size() < AliasTags.MOST_DOMAINS) {
      body.setPayload(access, AliasTags.adding(known, more));
    }
  }

  private Numbering numberingOf(Metadata domain) {
    return domains.computeIfAbsent(identity(domain), _ -> new Numbering());
  }

  /** A scope or domain names itself, or has a string that is unique to it. */
  private static Object identity(Metadata node) {
    return node.item(0) instanceof String name ? name : node;
  }

  /** A tag is a struct, the accessed type and its offset there; an older one is only the type. */
  private static @Nullable TypeTag typeOf(Metadata tag) {
    Metadata struct = tag.item(0) instanceof Metadata node ? node : null;
    Object accessed = struct == null ? tag : tag.item(1);
    List<String> lineage = new ArrayList<>();
    for (Object next = accessed; next instanceof Metadata type; next = type.item(1)) {
      if (!(type.item(0) instanceof String name) || lineage.size() == DEEPEST_TYPE) {
        return null;
      }
      lineage.add(name);
    }
    Collections.reverse(lineage);
    boolean isField = struct != null && !struct.equals(accessed) && !lineage.isEmpty();
    return new TypeTag(lineage, isField ? struct : null, tag.number(2));
  }
}
