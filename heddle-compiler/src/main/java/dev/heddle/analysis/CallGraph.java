package dev.heddle.analysis;

import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * Which symbols name which. Taking a function's address counts as calling it, also through a table,
 * because folding often turns that into a direct call. The module must not gain or lose symbols
 * while the graph is in use.
 */
public final class CallGraph {
  private final IrModule module;
  private final List<Global> symbols;
  private final IntGroups edges;
  private final int[] references;

  // Tarjan's search for strongly connected components.
  private final int[] visits;
  private final int[] lowest;
  private final int[] nextEdges;
  private final IntList open = new IntList();
  private int visitCount;

  /** One more than the longest chain of components below a symbol; 0 until it is known. */
  private final int[] heights;

  public CallGraph(IrModule module) {
    this.module = module;
    symbols = module.globals();
    int count = symbols.size();
    references = new int[count];
    IntList pairs = new IntList();
    for (int i = 0; i < count; i++) {
      int from = i;
      References.forEach(symbols.get(i), named -> addEdge(pairs, from, named));
    }
    edges = new IntGroups(count, pairs);
    visits = new int[count];
    lowest = new int[count];
    nextEdges = new int[count];
    heights = new int[count];
    IntList path = new IntList();
    for (int i = 0; i < count; i++) {
      if (visits[i] == 0) {
        search(i, path);
      }
    }
  }

  /** How often the module names the function. */
  public int references(Function function) {
    return references[module.indexOf(function)];
  }

  /** The definitions in groups, each of which calls only earlier groups, recursion aside. */
  public List<List<Function>> waves() {
    List<List<Function>> waves = new ArrayList<>();
    for (int i = 0; i < symbols.size(); i++) {
      if (symbols.get(i) instanceof Function function && !function.isDeclaration()) {
        while (waves.size() < heights[i]) {
          waves.add(new ArrayList<>());
        }
        waves.get(heights[i] - 1).add(function);
      }
    }
    waves.removeIf(List::isEmpty);
    return waves;
  }

  private void addEdge(IntList pairs, int from, Global named) {
    int to = module.indexOf(named);
    if (to >= 0 && !named.isDeclaration()) {
      pairs.add(from);
      pairs.add(to);
      references[to]++;
    }
  }

  private void search(int root, IntList path) {
    enter(root, path);
    while (!path.isEmpty()) {
      int node = path.last();
      if (nextEdges[node] == edges.count(node)) {
        path.pop();
        if (lowest[node] == visits[node]) {
          closeComponent(node);
        }
      } else {
        int next = edges.get(node, nextEdges[node]);
        if (visits[next] == 0) {
          enter(next, path);
        } else {
          lowest[node] = heights[next] == 0 ? Math.min(lowest[node], lowest[next]) : lowest[node];
          nextEdges[node]++;
        }
      }
    }
  }

  private void enter(int node, IntList path) {
    visits[node] = ++visitCount;
    lowest[node] = visitCount;
    path.add(node);
    open.add(node);
  }

  private void closeComponent(int root) {
    int start = open.size();
    int below = 0;
    do {
      int member = open.get(--start);
      for (int i = 0; i < edges.count(member); i++) {
        below = Math.max(below, heights[edges.get(member, i)]);
      }
    } while (open.get(start) != root);
    while (open.size() > start) {
      heights[open.pop()] = below + 1;
    }
  }
}
