package dev.parquetjdbc.adapter.plan.rewrite;

import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Use;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.SharedResult;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Computes an aggregate once if the query has it several times, input and all. */
public final class CommonAggregates {
  private CommonAggregates() {}

  public static Node apply(Node root, Numbering numbering) {
    Map<List<Object>, List<Node>> alike = new LinkedHashMap<>();
    Trees.forEach(
        root,
        node -> {
          if (node instanceof Aggregate aggregate) {
            List<Object> outline =
                List.of(aggregate.keys().size(), aggregate.calls().size(), Trees.size(node));
            alike.computeIfAbsent(outline, key -> new ArrayList<>()).add(node);
          }
        });
    IdentityHashMap<Node, Node> uses = new IdentityHashMap<>();
    for (List<Node> candidates : alike.values()) {
      if (candidates.size() > 1) {
        shareEqual(candidates, uses, numbering);
      }
    }
    return uses.isEmpty() ? root : replace(root, uses);
  }

  private static void shareEqual(
      List<Node> candidates, IdentityHashMap<Node, Node> uses, Numbering numbering) {
    Map<Node, List<Node>> equal = new LinkedHashMap<>();
    for (Node node : candidates) {
      if (Trees.isSelfContained(node) && !Trees.isVolatile(node)) {
        equal.computeIfAbsent(renumbered(node), key -> new ArrayList<>()).add(node);
      }
    }
    for (List<Node> copies : equal.values()) {
      if (copies.size() > 1) {
        Node body = copies.get(0);
        SharedResult result = new SharedResult(numbering.next(), body);
        for (Node copy : copies) {
          uses.put(copy, new Use(result, Lists.zip(copy.columns(), body.columns(), Named::new)));
        }
      }
    }
  }

  /** Trees that differ only in their columns' numbers become equal. */
  private static Node renumbered(Node root) {
    return new Relation(root, List.of()).copy(new Numbering()).node();
  }

  /** Works from the top, so that the largest common trees are the ones shared. */
  private static Node replace(Node node, IdentityHashMap<Node, Node> uses) {
    Node use = uses.get(node);
    return use == null ? node.mapInputs(input -> replace(input, uses)) : use;
  }
}
