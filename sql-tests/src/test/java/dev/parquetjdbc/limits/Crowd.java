package dev.parquetjdbc.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.adapter.catalog.cache.SharedCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** 32 connections that query, cancel and close at random while a table gains files. */
final class Crowd {
  private static final int CONNECTIONS = 32;
  private static final int ROWS_PER_FILE = 100;
  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM t WHERE k < 1000",
          "SELECT s FROM t WHERE id = 1234",
          "SELECT count(DISTINCT s), sum(id) FROM t",
          "SELECT k, count(*), max(s) FROM t GROUP BY k",
          "SELECT a.k % 7, max(b.s) FROM t a JOIN t b ON a.id = b.id + 1 GROUP BY 1",
          "SELECT count(*) FROM t WHERE s NOT IN (SELECT s FROM t WHERE k > 5)",
          "SELECT id, s FROM t ORDER BY s",
          "SELECT max(r * id) FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY s) AS r FROM t)");

  private final Sandbox sandbox;
  private final Map<String, Digest> answers = new HashMap<>();
  private final AtomicInteger filesBegun = new AtomicInteger(1);
  private final AtomicInteger filesAdded = new AtomicInteger(1);
  private final AtomicInteger completed = new AtomicInteger();
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(CONNECTIONS + 2);

  private Crowd(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  static void writeTables(Sandbox sandbox, int rows, String codec)
      throws IOException, SQLException {
    sandbox.writeRows(rows, codec);
    sandbox.write("growing/0", "FROM range(%d)".formatted(ROWS_PER_FILE), "COMPRESSION snappy");
  }

  /** Takes the sandbox's folder and the number of statements for each connection. */
  public static void main(String[] arguments) throws Exception {
    run(new Sandbox(Path.of(arguments[0])), Integer.parseInt(arguments[1]));
  }

  static void run(Sandbox sandbox, int rounds) throws Exception {
    Crowd crowd = new Crowd(sandbox);
    try {
      crowd.run(rounds);
    } finally {
      crowd.threads.shutdownNow();
    }
    sandbox.assertNothingIsHeld();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("parquet-jdbc"));
    assertThat(SharedCache.INSTANCE.bytes()).isZero();
  }

  private void run(int rounds) throws Exception {
    try (Connection alone = sandbox.connect("")) {
      for (String sql : QUERIES) {
        answers.put(sql, Digest.of(alone, sql));
      }
    }
    List<Callable<Boolean>> clients = new ArrayList<>();
    for (int seed = 0; seed < CONNECTIONS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      clients.add(() -> client(random, rounds));
    }
    for (Future<Boolean> client : threads.invokeAll(clients)) {
      client.get();
    }
    assertThat(completed).hasValueGreaterThan(CONNECTIONS * rounds / 3);
  }

  private boolean client(SplittableRandom random, int rounds) throws Exception {
    for (int round = 0; round < rounds; ) {
      try (Connection connection = sandbox.connect("")) {
        for (; round < rounds && !connection.isClosed(); round++) {
          query(connection, random);
          if (!connection.isClosed()) {
            addAndCount(connection);
          }
        }
      }
    }
    return true;
  }

  private void query(Connection connection, SplittableRandom random) throws Exception {
    String sql = QUERIES.get(random.nextInt(QUERIES.size()));
    Statement statement = connection.createStatement();
    List<AutoCloseable> disturbances = List.of(statement::cancel, statement, connection);
    int choice = random.nextInt(3 * disturbances.size());
    Future<?> disturbance =
        choice < disturbances.size() ? later(disturbances.get(choice), random.nextInt(100)) : null;
    try {
      assertThat(Digest.of(statement.executeQuery(sql))).as(sql).isEqualTo(answers.get(sql));
      completed.incrementAndGet();
    } catch (SQLException e) {
      if (disturbance == null
          || !List.of("57014", "08003", "HY010", "24000").contains(e.getSQLState())) {
        throw e;
      }
    }
    if (disturbance != null) {
      disturbance.get();
    }
    statement.close();
  }

  private Future<?> later(AutoCloseable action, int millis) {
    return threads.schedule(
        () -> {
          action.close();
          return true;
        },
        millis,
        TimeUnit.MILLISECONDS);
  }

  /** A count takes in every file added before it began, and only whole files. */
  private void addAndCount(Connection connection) throws IOException, SQLException {
    Path table = sandbox.data().resolve("growing");
    String name = filesBegun.getAndIncrement() + ".parquet";
    Path draft = Files.copy(table.resolve("0.parquet"), sandbox.root().resolve(name));
    Files.move(draft, table.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    int before = filesAdded.incrementAndGet();

    int rows = Integer.parseInt(Digest.value(connection, "SELECT count(*) FROM growing"));

    assertThat(rows).isBetween(before * ROWS_PER_FILE, filesBegun.get() * ROWS_PER_FILE);
    assertThat(rows % ROWS_PER_FILE).isZero();
  }
}
