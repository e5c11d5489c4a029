package dev.heddle.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the input promises about the memory of a plain load or store, whose payload this is: LLVM's
 * {@code !tbaa}, {@code !alias.scope} and {@code !noalias}. Leaving any of it out is always right.
 *
 * @param scopes at most one for each domain
 */
public record AliasTags(@Nullable TypeTag type, List<Scopes> scopes) {
  /** Each level of inlining may add a domain, so the innermost ones are forgotten. */
  public static final int MOST_DOMAINS = 4;

  /** A set of up to 64 scopes, such as the restricted pointers of one call. It has an identity. */
  public static final class Domain {
    private boolean repeats;

    /**
     * Whether the function may start these scopes anew, as a call in a loop does. The promise then
     * says nothing about accesses of different iterations.
     */
    public boolean repeats() {
      return repeats;
    }

    public void markRepeating() {
      repeats = true;
    }
  }

  /** The scopes that an access is within, and those that it stays apart from, as bits. */
  public record Scopes(Domain domain, long within, long apart) {
    public boolean excludes(Scopes other) {
      return domain == other.domain && other.within != 0 && (other.within & ~apart) == 0;
    }
  }

  /**
   * The type of an access.
   *
   * @param lineage the names of the types from the root of its tree down to its own
   * @param struct the type that holds it as a field, at the offset; null if none is stated
   */
  public record TypeTag(List<String> lineage, @Nullable Metadata struct, long offset) {
    /** Types exclude each other if they are of one tree, and neither descends from the other. */
    public boolean excludes(TypeTag other) {
      if (struct != null && struct == other.struct) {
        return offset != other.offset;
      }
      for (int i = 0; i < Math.min(lineage.size(), other.lineage.size()); i++) {
        if (!lineage.get(i).equals(other.lineage.get(i))) {
          return i > 0;
        }
      }
      return false;
    }
  }

  /** Says which domain stands for another, if any does. */
  public interface Renaming {
    @Nullable Domain apply(Domain domain);
  }

  public static @Nullable AliasTags of(Body body, int instruction) {
    return body.payload(instruction) instanceof AliasTags tags ? tags : null;
  }

  public static @Nullable TypeTag typeOf(Body body, int instruction) {
    return body.payload(instruction) instanceof AliasTags tags ? tags.type : null;
  }

  /** The tags, or none, and the scopes of one more domain. */
  public static AliasTags adding(@Nullable AliasTags tags, Scopes more) {
    List<Scopes> all = new ArrayList<>(MOST_DOMAINS);
    all.add(more);
    if (tags != null) {
      all.addAll(tags.scopes.subList(0, Math.min(tags.scopes.size(), MOST_DOMAINS - 1)));
    }
    return new AliasTags(tags == null ? null : tags.type, all);
  }

  /** What holds for one access that stands for two. */
  public static @Nullable AliasTags common(@Nullable AliasTags a, @Nullable AliasTags b) {
    if (a == null || b == null) {
      return null;
    }
    List<Scopes> both = new ArrayList<>();
    for (Scopes first : a.scopes) {
      for (Scopes second : b.scopes) {
        if (first.domain == second.domain) {
          long within = first.within == 0 || second.within == 0 ? 0 : first.within | second.within;
          both.add(new Scopes(first.domain, within, first.apart & second.apart));
        }
      }
    }
    return new AliasTags(commonType(a.type, b.type), both);
  }

  private static @Nullable TypeTag commonType(@Nullable TypeTag a, @Nullable TypeTag b) {
    if (a == null || b == null || !a.lineage.equals(b.lineage)) {
      return null;
    }
    return a.struct == b.struct && a.offset == b.offset ? a : new TypeTag(a.lineage, null, 0);
  }

  /** The same tags in other domains. One that is mapped to null is left out. */
  public AliasTags withDomains(Renaming mapping) {
    List<Scopes> mapped = new ArrayList<>(scopes.size());
    for (Scopes each : scopes) {
      Domain domain = mapping.apply(each.domain);
      if (domain != null) {
        mapped.add(new Scopes(domain, each.within, each.apart));
      }
    }
    return new AliasTags(type, mapped);
  }
}
