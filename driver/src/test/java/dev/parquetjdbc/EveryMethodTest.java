package dev.parquetjdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.vectors.Fault;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.Driver;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Comparator;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls every JDBC method, with good and bad arguments, on open and closed objects. */
class EveryMethodTest {
  private static final String QUERY = "SELECT * FROM every_type";
  private static final int CALLS_PER_METHOD = 120;
  private static final Set<String> ENDINGS = Set.of("close", "abort", "closeOnCompletion");

  @TempDir static Path folder;

  private final Random random = new Random(1);
  private final Set<String> problems = new TreeSet<>();
  private int calls;

  @BeforeAll
  static void writeTable() throws SQLException {
    Samples.writeEveryType(folder);
  }

  @Test
  void everyCallGivesAnAnswerOrAnSqlExceptionWithAState() throws Exception {
    Connection connection = Samples.connect(folder);
    List<Object> subjects = new ArrayList<>();
    for (int row = 0; row <= 3; row++) {
      ResultSet rows =
          connection
              .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
              .executeQuery(QUERY);
      rows.absolute(row);
      if (row == 1) {
        subjects.addAll(
            List.of(rows.getArray("list"), rows.getObject("struct"), rows.getMetaData()));
      }
      subjects.add(rows);
    }
    PreparedStatement prepared = connection.prepareStatement("SELECT ?");
    subjects.addAll(
        List.of(
            connection.createStatement().executeQuery(QUERY),
            connection.createStatement(),
            prepared,
            prepared.getParameterMetaData(),
            connection.getMetaData(),
            new ParquetDriver(),
            new ParquetDataSource("jdbc:parquet:" + folder),
            connection));

    for (Object subject : subjects) {
      callEveryMethod(subject);
    }
    assertThat(connection.isClosed()).isTrue();
    for (Object subject : subjects) {
      callEveryMethod(subject);
    }

    assertThat(problems).isEmpty();
    assertThat(calls).isGreaterThan(100_000);
  }

  private void callEveryMethod(Object subject) throws Exception {
    List<Method> methods =
        Stream.of(
                Driver.class,
                DataSource.class,
                Connection.class,
                Statement.class,
                PreparedStatement.class,
                ResultSet.class,
                ResultSetMetaData.class,
                ParameterMetaData.class,
                DatabaseMetaData.class,
                Array.class,
                Struct.class)
            .filter(type -> type.isInstance(subject))
            .flatMap(type -> Stream.of(type.getMethods()))
            .distinct()
            .sorted(Comparator.comparing(EveryMethodTest::phase).thenComparing(Method::toString))
            .toList();
    for (Method method : methods) {
      for (int i = 0; i < (method.getParameterCount() == 0 ? 1 : CALLS_PER_METHOD); i++) {
        call(subject, method, Stream.of(method.getParameterTypes()).map(this::argument).toArray());
      }
    }
  }

  /** Getters first, while the cursor is where the test put it, and closing last. */
  private static int phase(Method method) {
    return method.getName().startsWith("get") ? 0 : ENDINGS.contains(method.getName()) ? 2 : 1;
  }

  private void call(Object subject, Method method, Object[] arguments) throws Exception {
    calls++;
    try {
      Object answer = method.invoke(subject, arguments);
      if (subject instanceof DataSource && answer instanceof Connection opened) {
        opened.close();
      }
    } catch (InvocationTargetException e) {
      String state = e.getCause() instanceof SQLException failure ? failure.getSQLState() : null;
      // The refusals that the interfaces make themselves have no state.
      boolean isRefusal =
          method.isDefault() && e.getCause() instanceof SQLFeatureNotSupportedException;
      if (!isRefusal && (state == null || state.equals(Fault.INTERNAL.sqlState()))) {
        problems.add(method + ": " + e.getCause());
      }
    }
  }

  private Object argument(Class<?> type) {
    if (type == int.class) {
      return random.nextBoolean()
          ? random.nextInt(20)
          : oneOf(
              1,
              1,
              -1,
              Integer.MIN_VALUE,
              Integer.MAX_VALUE,
              1003,
              1004,
              1007,
              Types.DATE,
              Types.TIMESTAMP);
    } else if (type.isPrimitive()) {
      return type == boolean.class ? random.nextBoolean() : (Object) (byte) random.nextInt(-1, 4);
    }
    List<Object> fitting = objects().filter(type::isInstance).toList();
    return fitting.isEmpty() || random.nextInt(6) == 0
        ? null
        : fitting.get(random.nextInt(fitting.size()));
  }

  private Object oneOf(Object... values) {
    return values[random.nextInt(values.length)];
  }

  private static Stream<Object> objects() {
    return Stream.of(
        "",
        "%",
        "\\",
        "text",
        "list",
        "stamp",
        "SELECT 1",
        "not SQL",
        1.5,
        BigDecimal.TEN,
        new byte[1],
        new int[1],
        new String[1],
        new Object[] {1, "a"},
        new Date(0),
        new Time(0),
        new Timestamp(Long.MAX_VALUE),
        LocalDate.MAX,
        Instant.MAX,
        new GregorianCalendar(),
        JDBCType.INTEGER,
        JDBCType.DATE,
        new Properties(),
        Map.of("a", String.class),
        new StringReader("a"),
        new ByteArrayInputStream(new byte[1]),
        (Executor) Runnable::run,
        Object.class,
        int.class,
        void.class,
        LocalDate.class,
        OffsetDateTime.class,
        Calendar.class,
        UUID.class,
        BigDecimal.class,
        List.class,
        Map.class,
        String[].class,
        Thread.class);
  }
}
