package dev.parquetjdbc.differential.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Seeded choices that can be simplified afterwards. Each part of a query has dice of its own, so
 * that vetoing one optional part leaves the others as they were.
 */
final class Dice {
  private final SplittableRandom random;
  private final Set<Long> vetoed;
  private final List<Long> taken;

  Dice(long seed) {
    this(seed, Set.of());
  }

  Dice(long seed, Set<Long> vetoed) {
    this(seed, vetoed, new ArrayList<>());
  }

  private Dice(long seed, Set<Long> vetoed, List<Long> taken) {
    this.random = new SplittableRandom(seed);
    this.vetoed = vetoed;
    this.taken = taken;
  }

  Dice fork() {
    return new Dice(random.nextLong(), vetoed, taken);
  }

  /** Whether to take an option. The answer "no" must lead to the simpler query. */
  boolean chance(int percent) {
    long option = random.nextLong();
    return Math.floorMod(option, 100) < percent && !vetoed.contains(option) && taken.add(option);
  }

  <T> Optional<T> maybe(int percent, Function<Dice, T> part) {
    Dice own = fork();
    return chance(percent) ? Optional.of(part.apply(own)) : Optional.empty();
  }

  /** A piece of SQL, or nothing. */
  String clause(int percent, Function<Dice, String> part) {
    return maybe(percent, part).orElse("");
  }

  /** Up to {@code most} parts, each there by chance. */
  <T> List<T> some(int most, int percent, Function<Dice, T> part) {
    List<T> parts = new ArrayList<>();
    for (int i = 0; i < most; i++) {
      maybe(percent, part).ifPresent(parts::add);
    }
    return parts;
  }

  /** From one to {@code most} parts. */
  <T> List<T> several(int most, int percent, Function<Dice, T> part) {
    List<T> parts = some(most, percent, part);
    Dice own = fork();
    return parts.isEmpty() ? List.of(part.apply(own)) : parts;
  }

  int between(int least, int most) {
    return least + Math.floorMod(random.nextLong(), most - least + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(between(0, choices.size() - 1));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  /** Picks a column such that the pick stays when other columns are taken away. */
  Column column(List<Column> columns) {
    long salt = random.nextLong();
    return Collections.min(
        columns,
        Comparator.comparingLong(c -> new SplittableRandom(salt + c.sql().hashCode()).nextLong()));
  }

  /** The options taken so far by these dice and their forks, outermost first. */
  List<Long> taken() {
    return taken;
  }
}
