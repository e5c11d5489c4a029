package dev.heddle.intrinsic;

import static java.util.Objects.requireNonNull;

import dev.heddle.target.Gpu;
import dev.heddle.target.PtxVersions;
import dev.heddle.target.Requirement;
import dev.heddle.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The targets that have an instruction, from a cell such as {@code sm_89+ptx81/sm_90 !ptx90}. */
final class Availability {
  final Requirement requirement;

  /** The targets from which PTX has removed the instruction, if any. */
  final @Nullable Requirement removal;

  /** Whether only a module with OpenCL's texture mode, or only one with CUDA's, may use it. */
  final boolean openClOnly;

  final boolean cudaOnly;

  Availability(String text) {
    List<String> terms = TableText.words(text, " ");
    openClOnly = terms.remove("opencl");
    cudaOnly = terms.remove("cuda");
    Requirement all = Requirement.NONE;
    Requirement removed = null;
    for (String term : terms) {
      if (term.startsWith("!")) {
        removed = anyOf(term.substring(1));
      } else {
        all = all.and(anyOf(term));
      }
    }
    requirement = all;
    removal = removed;
  }

  boolean areMetBy(Target target) {
    return target.allows(requirement) && (removal == null || !target.has(removal));
  }

  /** Why a target does not meet them, in words that follow the intrinsic's name. */
  String explain(Target target) {
    return removal != null && target.has(removal)
        ? removal.explainRemoval(target)
        : requirement.explain(target);
  }

  private static Requirement anyOf(String term) {
    List<String> alternatives = TableText.split(term, "/");
    Requirement any = alternative(alternatives.getFirst());
    for (int i = 1; i < alternatives.size(); i++) {
      any = any.or(alternative(alternatives.get(i)));
    }
    return any;
  }

  private static Requirement alternative(String text) {
    Gpu gpu = Gpu.SM_30;
    int ptx = PtxVersions.OLDEST;
    for (String part : TableText.split(text, "+")) {
      if (part.startsWith("ptx")) {
        ptx = Integer.parseInt(part.substring("ptx".length()));
      } else {
        gpu = requireNonNull(Gpu.named(part), part);
      }
    }
    return Requirement.of(gpu, ptx);
  }
}
