package dev.parquetjdbc.adapter.plan.rewrite;

import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.AsofJoin;
import dev.parquetjdbc.adapter.plan.tree.Node.LatestRows;
import dev.parquetjdbc.adapter.plan.tree.Node.Limit;
import dev.parquetjdbc.adapter.plan.tree.Node.Use;
import dev.parquetjdbc.adapter.plan.tree.Node.Window;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.SharedResult;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Replaces uses of a shared result by copies of its body, where sharing is needless. */
public final class Inlining {
  /** Bounds the growth of a chain of results that each use the one before twice. */
  private static final int MAX_COPIED_NODES = 12;

  private Inlining() {}

  public static Node apply(Node root, Numbering numbering) {
    List<SharedResult> results = SharedResult.under(root);
    if (results.isEmpty()) {
      return root;
    }
    Map<SharedResult, Integer> uses = new HashMap<>();
    count(root, uses);
    results.forEach(result -> count(result.body(), uses));
    Set<SharedResult> inlined = new HashSet<>();
    UnaryOperator<Node> inline =
        node ->
            node instanceof Use use && inlined.contains(use.result())
                ? new Relation(use.result().body(), Named.values(use.sources()))
                    .copyAs(use.defined(), numbering)
                : node;
    for (SharedResult result : results) {
      result.setBody(Trees.rewrite(result.body(), inline));
      if (uses.getOrDefault(result, 0) == 1 || isBetterCopied(result.body())) {
        inlined.add(result);
      }
    }
    return Trees.rewrite(root, inline);
  }

  private static void count(Node root, Map<SharedResult, Integer> uses) {
    Trees.forEach(
        root,
        node -> {
          if (node instanceof Use use) {
            uses.merge(use.result(), 1, Integer::sum);
          }
        });
  }

  /**
   * Scans and joins stream, and each copy gains from its own filters. The other operators are worth
   * running once, and may pick different rows or round differently in another plan.
   */
  private static boolean isBetterCopied(Node body) {
    return Trees.size(body) <= MAX_COPIED_NODES
        && !Trees.isVolatile(body)
        && !Trees.any(
            body,
            node ->
                node instanceof Aggregate
                    || node instanceof Window
                    || node instanceof Limit
                    || node instanceof AsofJoin
                    || node instanceof LatestRows);
  }
}
