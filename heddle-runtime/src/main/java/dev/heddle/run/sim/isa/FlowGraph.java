package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.NameScope;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the lanes that part at a branch meet again: at its immediate post-dominator, as on a
 * GPU. It is worked out at a function's first divergence, so a lone thread never pays for it.
 */
final class FlowGraph {
  private static final int NONE = -1;

  private final List<Statement> statements;
  private final boolean kernel;

  /** The node that stands for leaving the function; each statement is a node too. */
  private final int end;

  private volatile int @Nullable [] postDominators;

  FlowGraph(List<Statement> statements, boolean kernel) {
    this.statements = statements;
    this.kernel = kernel;
    end = statements.size();
  }

  /**
   * Returns the statement at which a branch's paths meet, or -1 if they do not in this function.
   */
  int reconvergence(int branch) {
    int[] known = postDominators;
    if (known == null) {
      known = solve(edges());
      postDominators = known;
    }
    return known[branch] == end ? NONE : known[branch];
  }

  /** Returns the statements that a branch can go to. */
  BitSet jumpTargets() {
    BitSet targets = new BitSet();
    for (int pc = 0; pc < end; pc++) {
      if (statements.get(pc).opcode().equals("bra") || statements.get(pc).opcode().equals("brx")) {
        Arrays.stream(successors(pc)).forEach(targets::set);
      }
    }
    return targets;
  }

  /**
   * Returns each node's successors. Lanes that are about to exit hold nobody up, so the edge to an
   * early exit is left out wherever the end can be reached without it.
   */
  private int[][] edges() {
    int[][] all = new int[end + 1][];
    for (int pc = 0; pc < end; pc++) {
      all[pc] = successors(pc);
    }
    all[end] = new int[0];
    boolean[] exiting = exiting();
    int[][] pruned = new int[end + 1][];
    for (int pc = 0; pc <= end; pc++) {
      int[] staying =
          all[pc].length < 2
              ? all[pc]
              : Arrays.stream(all[pc]).filter(to -> !exiting[to]).toArray();
      pruned[pc] = staying.length > 0 ? staying : all[pc];
    }
    int[] rank = ranks(postOrder(pruned));
    for (int pc = 0; pc < end; pc++) {
      pruned[pc] = rank[pc] == NONE ? all[pc] : pruned[pc];
    }
    return pruned;
  }

  /** Returns the nodes from which a thread ends at once, or goes straight on to an exit or trap. */
  private boolean[] exiting() {
    boolean[] exiting = new boolean[end + 1];
    exiting[end] = kernel;
    boolean doomed = false;
    for (int pc = end - 1; pc >= 0; pc--) {
      Statement statement = statements.get(pc);
      String opcode = statement.opcode();
      if (opcode.equals("exit") || opcode.equals("trap")) {
        doomed |= statement.guard() == null;
      } else if (opcode.equals("bra") || opcode.equals("brx") || opcode.equals("ret")) {
        doomed = false;
      }
      exiting[pc] = doomed || (kernel && opcode.equals("ret") && statement.guard() == null);
    }
    return exiting;
  }

  /** Returns where a statement can go: the function's length to leave it, or -1 for a bad label. */
  int[] successors(int pc) {
    Statement statement = statements.get(pc);
    NameScope scope = statement.scope();
    int[] targets =
        switch (statement.opcode()) {
          case "bra" -> new int[] {scope.label(lastName(statement))};
          case "brx" ->
              Objects.requireNonNullElse(scope.targets(lastName(statement)), List.<String>of())
                  .stream()
                  .mapToInt(scope::label)
                  .toArray();
          case "ret" -> new int[] {end};
          case "exit", "trap" -> new int[] {statement.guard() == null ? end : pc + 1};
          default -> new int[] {pc + 1};
        };
    if (statement.guard() == null || (targets.length == 1 && targets[0] == pc + 1)) {
      return targets;
    }
    int[] both = Arrays.copyOf(targets, targets.length + 1);
    both[targets.length] = pc + 1;
    return both;
  }

  private static String lastName(Statement statement) {
    List<Operand> operands = statement.operands();
    return !operands.isEmpty() && operands.getLast() instanceof Operand.Name name
        ? name.text()
        : "";
  }

  /** Cooper, Harvey and Kennedy's iteration, on the reversed graph. */
  private int[] solve(int[][] successors) {
    int[] order = postOrder(successors);
    int[] rank = ranks(order);
    int[] parent = new int[end + 1];
    Arrays.fill(parent, NONE);
    parent[end] = end;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = order.length - 2; i >= 0; i--) {
        int common = NONE;
        for (int next : successors[order[i]]) {
          if (parent[next] != NONE) {
            common = common == NONE ? next : meet(common, next, parent, rank);
          }
        }
        changed |= parent[order[i]] != common;
        parent[order[i]] = common;
      }
    }
    return parent;
  }

  private static int meet(int a, int b, int[] parent, int[] rank) {
    while (a != b) {
      if (rank[a] < rank[b]) {
        a = parent[a];
      } else {
        b = parent[b];
      }
    }
    return a;
  }

  private int[] ranks(int[] order) {
    int[] rank = new int[end + 1];
    Arrays.fill(rank, NONE);
    for (int i = 0; i < order.length; i++) {
      rank[order[i]] = i;
    }
    return rank;
  }

  /** Returns the nodes that reach the end, in the post-order of a search backwards from it. */
  private int[] postOrder(int[][] successors) {
    List<ArrayDeque<Integer>> predecessors = new ArrayList<>();
    for (int node = 0; node <= end; node++) {
      predecessors.add(new ArrayDeque<>(2));
    }
    for (int node = 0; node < end; node++) {
      for (int next : successors[node]) {
        predecessors.get(next).add(node);
      }
    }
    IntStream.Builder order = IntStream.builder();
    boolean[] seen = new boolean[end + 1];
    ArrayDeque<Integer> stack = new ArrayDeque<>(List.of(end));
    while (!stack.isEmpty()) {
      Integer earlier = predecessors.get(stack.getFirst()).poll();
      if (earlier == null) {
        order.add(stack.pop());
      } else if (!seen[earlier]) {
        seen[earlier] = true;
        stack.push(earlier);
      }
    }
    return order.build().toArray();
  }
}
