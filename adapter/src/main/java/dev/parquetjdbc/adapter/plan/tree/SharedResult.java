package dev.parquetjdbc.adapter.plan.tree;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Rows that are computed once for several {@link Node.Use}s. Each rewrite replaces its body. */
public final class SharedResult {
  private final int id;
  private Node body;

  public SharedResult(int id, Node body) {
    this.id = id;
    this.body = body;
  }

  public int id() {
    return id;
  }

  public Node body() {
    return body;
  }

  public void setBody(Node newBody) {
    body = newBody;
  }

  /** The results that the tree uses at any depth, each after those that it uses itself. */
  public static List<SharedResult> under(Node root) {
    Set<SharedResult> found = new LinkedHashSet<>();
    collect(root, found);
    return new ArrayList<>(found);
  }

  private static void collect(Node root, Set<SharedResult> found) {
    Trees.forEach(
        root,
        node -> {
          if (node instanceof Node.Use use && !found.contains(use.result())) {
            collect(use.result().body, found);
            found.add(use.result());
          }
        });
  }
}
