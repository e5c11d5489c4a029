package dev.heddle.pipeline;

import static dev.heddle.pipeline.Phase.ANY;
import static dev.heddle.pipeline.Phase.BOTTOM_UP;
import static dev.heddle.pipeline.Phase.INLINED;
import static dev.heddle.pipeline.Phase.LOWERED;
import static dev.heddle.pipeline.Phase.UNLOWERED;
import static dev.heddle.pipeline.When.ALWAYS;
import static dev.heddle.pipeline.When.MAY_UNROLL_FULLY;
import static dev.heddle.pipeline.When.MAY_UNROLL_PARTLY;
import static dev.heddle.pipeline.When.NEW_CODE;
import static dev.heddle.pipeline.When.O1;
import static dev.heddle.pipeline.When.O2;
import static dev.heddle.pipeline.When.RAW;
import static dev.heddle.pipeline.When.WITH_ASSUMPTIONS;

import dev.heddle.ir.Body;
import dev.heddle.lower.atomic.Atomics;
import dev.heddle.lower.call.ByValueParameters;
import dev.heddle.lower.call.Calls;
import dev.heddle.lower.call.Variadics;
import dev.heddle.lower.memory.Accesses;
import dev.heddle.lower.memory.MemoryCopies;
import dev.heddle.lower.types.IntegerSplitter;
import dev.heddle.lower.types.Operations;
import dev.heddle.lower.types.VectorSplitter;
import dev.heddle.opt.flow.BypassJoins;
import dev.heddle.opt.flow.ChooseLoads;
import dev.heddle.opt.flow.EndAfterNoReturn;
import dev.heddle.opt.flow.FlattenBranches;
import dev.heddle.opt.flow.FoldIntoPhis;
import dev.heddle.opt.flow.MergeJoins;
import dev.heddle.opt.flow.ShareCommonCode;
import dev.heddle.opt.flow.SwitchesToValues;
import dev.heddle.opt.flow.UseAssumptions;
import dev.heddle.opt.flow.UseConditions;
import dev.heddle.opt.loop.HoistInvariants;
import dev.heddle.opt.loop.KeepInRegisters;
import dev.heddle.opt.loop.PeelLoops;
import dev.heddle.opt.loop.RebaseAddresses;
import dev.heddle.opt.loop.RotateLoops;
import dev.heddle.opt.loop.ShortenLoops;
import dev.heddle.opt.loop.TidyCounters;
import dev.heddle.opt.loop.UnrollPartly;
import dev.heddle.opt.memory.CopyWrittenParameters;
import dev.heddle.opt.memory.DeadStores;
import dev.heddle.opt.memory.GroupLoads;
import dev.heddle.opt.memory.HoistArguments;
import dev.heddle.opt.memory.InvariantLoads;
import dev.heddle.opt.memory.NarrowSharedAddresses;
import dev.heddle.opt.memory.RaiseAlignments;
import dev.heddle.opt.memory.Vectorize;
import dev.heddle.opt.scalar.BypassDivisions;
import dev.heddle.opt.scalar.DeadCode;
import dev.heddle.opt.scalar.Divisions;
import dev.heddle.opt.scalar.PlainArithmetic;
import dev.heddle.opt.scalar.Simplify;
import dev.heddle.opt.scalar.SplitOffsets;
import dev.heddle.opt.slots.PassInPlace;
import dev.heddle.opt.slots.SplitAggregates;
import dev.heddle.opt.slots.SplitSlots;
import dev.heddle.opt.space.InferSpaces;
import dev.heddle.transform.CleanControlFlow;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The table of passes, under the names that the command line gives them. A row has the phase in
 * which the pass is valid, the condition under which it runs, and its code. {@link Schedule} has
 * the order. A bare name is a step with a fixed place; of those, {@code OPTIMIZE} and {@code LOWER}
 * only mark the end of their stage.
 */
@SuppressWarnings("ImmutableEnumChecker") // The actions hold no state.
public enum Pass implements Step {
  // Reading, linking and what concerns a whole module
  READ,
  VERIFY,
  OPTIONAL_FUSIONS,
  REFLECT,
  FAST_MATH,
  EXPAND,
  LINK,
  CONSTRUCTORS,
  RESOLVE_ALIASES,
  CALLED_KERNELS,
  SHARED_ADDRESS_TABLES,
  PLAN,
  CALL_GRAPH,
  INFER_ATTRIBUTES,
  REMOVE_UNUSED,
  ALIGN_SHARED_ARRAYS,
  PARAMETER_SPACES,
  OPTIMIZE,

  // Values
  SIMPLIFY(ANY, O1, onBody(Simplify::run)),
  DEAD_CODE(ANY, ALWAYS, onBody(DeadCode::run)),
  PLAIN_ARITHMETIC(INLINED, NEW_CODE, onBody(PlainArithmetic::run)),

  // Calls and memory
  INLINE(BOTTOM_UP, O1, job -> job.inliner().run(job.body())),
  SPLIT_AGGREGATES(UNLOWERED, O1, onBody(SplitAggregates::run)),
  SPLIT_SLOTS(UNLOWERED, O1, onBody(SplitSlots::run)),
  PASS_IN_PLACE(UNLOWERED, NEW_CODE, onBody(PassInPlace::run)),
  HOIST_ARGUMENTS(UNLOWERED, NEW_CODE, onBody(HoistArguments::run)),
  DEAD_STORES(UNLOWERED, O1, onBody(DeadStores::run)),
  COPY_WRITTEN_PARAMETERS(INLINED, O1, onBody(CopyWrittenParameters::run)),
  SPLIT_PARAMETERS(INLINED, O1, onBody(SplitSlots::run)),
  INFER_SPACES(INLINED, O1, job -> InferSpaces.run(job.body(), job.parameterSpaces())),
  INVARIANT_LOADS(INLINED, O1, onBody(InvariantLoads::run)),
  RAISE_ALIGNMENTS(INLINED, O2, onBody(RaiseAlignments::run)),

  // Control flow
  END_AFTER_NO_RETURN(UNLOWERED, ALWAYS, onBody(EndAfterNoReturn::run)),
  CLEAN_CONTROL_FLOW(ANY, ALWAYS, onBody(CleanControlFlow::run)),
  USE_CONDITIONS(UNLOWERED, NEW_CODE, onBody(UseConditions::run)),
  ASSUMED_CONDITIONS(UNLOWERED, WITH_ASSUMPTIONS, onBody(UseConditions::run)),
  USE_ASSUMPTIONS(INLINED, ALWAYS, onBody(UseAssumptions::run)),
  BYPASS_JOINS(UNLOWERED, NEW_CODE, onBody(BypassJoins::run)),
  FOLD_INTO_PHIS(UNLOWERED, NEW_CODE, onBody(FoldIntoPhis::run)),
  SHARE_COMMON_CODE(UNLOWERED, NEW_CODE, onBody(ShareCommonCode::run)),
  CHOOSE_LOADS(INLINED, NEW_CODE, onBody(ChooseLoads::run)),
  SWITCHES_TO_VALUES(UNLOWERED, O2, onBody(SwitchesToValues::run)),
  MERGE_JOINS(UNLOWERED, NEW_CODE, onBody(MergeJoins::run)),
  FLATTEN_BRANCHES(UNLOWERED, NEW_CODE, job -> FlattenBranches.run(job.body(), false)),
  CHAIN_BRANCHES(UNLOWERED, O2, job -> FlattenBranches.run(job.body(), true)),

  // Loops
  ROTATE_LOOPS(UNLOWERED, NEW_CODE, onBody(RotateLoops::run)),
  HOIST_INVARIANTS(UNLOWERED, NEW_CODE, onBody(HoistInvariants::run)),
  KEEP_IN_REGISTERS(UNLOWERED, NEW_CODE, onBody(KeepInRegisters::run)),
  UNROLL_FULLY(UNLOWERED, MAY_UNROLL_FULLY, job -> job.unroller().run()),
  SHORTEN_LOOPS(UNLOWERED, MAY_UNROLL_FULLY, onBody(ShortenLoops::run)),
  PEEL_LOOPS(UNLOWERED, RAW, onBody(PeelLoops::run)),
  UNROLL_PARTLY(UNLOWERED, MAY_UNROLL_PARTLY, job -> UnrollPartly.run(job.body(), job.plan())),

  // Lowering
  LOWER_ATOMICS(job -> new Atomics(job.body(), job.target(), job.settings()).run()),
  LOWER_VARIADICS(job -> new Variadics(job.body(), job.target()).run()),
  LOWER_COPIES(job -> new MemoryCopies(job.body()).run()),
  LOWER_CALLS(job -> new Calls(job.body(), job.target()).run()),
  LOWER_BY_VALUE(job -> new ByValueParameters(job.body(), job.target()).run()),
  LOWER_ACCESSES(job -> new Accesses(job.body(), job.target()).run()),
  LOWER_VECTORS(job -> new VectorSplitter(job.body(), job.target()).run()),
  LOWER_OPERATIONS(job -> new Operations(job.body(), job.target()).run()),
  LOWER_INTEGERS(job -> new IntegerSplitter(job.body(), job.target()).run()),
  LOWER,

  // Shaping lowered code for ptxas
  INVARIANT_COPIES(LOWERED, O1, onBody(InvariantLoads::runAfterCopies)),
  DIVISIONS(LOWERED, O1, onBody(Divisions::run)),
  REBASE_ADDRESSES(LOWERED, O2, onBody(RebaseAddresses::run)),
  SPLIT_OFFSETS(LOWERED, O2, onBody(SplitOffsets::run)),
  TIDY_COUNTERS(LOWERED, O2, onBody(TidyCounters::run)),
  VECTORIZE(LOWERED, O2, job -> Vectorize.run(job.body(), job.target())),
  BYPASS_DIVISIONS(LOWERED, O2, onBody(BypassDivisions::run)),
  GROUP_LOADS(LOWERED, O2, onBody(GroupLoads::run)),
  NARROW_SHARED_ADDRESSES(LOWERED, O2, onBody(NarrowSharedAddresses::run)),

  EMIT;

  final Phase phase;
  final Predicate<Job> action;
  private final When condition;

  Pass() {
    this(Phase.FIXED, ALWAYS, _ -> false);
  }

  Pass(Consumer<Job> lowering) {
    this(
        Phase.LOWERING,
        ALWAYS,
        job -> {
          lowering.accept(job);
          return true;
        });
  }

  Pass(Phase phase, When condition, Predicate<Job> action) {
    this.phase = phase;
    this.condition = condition;
    this.action = action;
  }

  private static Predicate<Job> onBody(Predicate<Body> pass) {
    return job -> pass.test(job.body());
  }

  /** The pass of that name, which must be one that a user may schedule. */
  static Pass movable(String label) {
    List<String> labels = new ArrayList<>();
    for (Pass pass : values()) {
      if (pass.phase.first <= pass.phase.last) {
        if (pass.label().equals(label)) {
          return pass;
        }
        labels.add(pass.label());
      }
    }
    throw new IllegalArgumentException(
        "cannot schedule '" + label + "'; choose from " + String.join(", ", labels));
  }

  @Override
  public boolean run(Job job) {
    return condition.holds(job) && job.run(this);
  }

  /** The name on the command line, such as {@code dead-code}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
