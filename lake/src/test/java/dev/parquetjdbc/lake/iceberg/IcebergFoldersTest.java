package dev.parquetjdbc.lake.iceberg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.avro.file.DataFileConstants;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergFoldersTest extends Warehouse {
  @TempDir Path elsewhere;

  private static void edit(WrittenTable table, String pattern, String replacement)
      throws Exception {
    Path file = table.folder().resolve("metadata").resolve(table.metadataName());
    Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement));
  }

  @Test
  void aWarehouseHasASchemaForEachDatabase() throws Exception {
    for (String name : List.of("sales.db/orders", "sales.db/returns", "staff/people", "top")) {
      WrittenTable table = WrittenTable.create(root.resolve(name), PEOPLE, 2);
      table.append(table.row(1, name));
    }

    List<String> listed = new ArrayList<>();
    try (ResultSet columns = connection.getMetaData().getColumns(null, null, "%", "team")) {
      while (columns.next()) {
        listed.add(columns.getString("TABLE_SCHEM") + "/" + columns.getString("TABLE_NAME"));
      }
    }
    assertThat(listed)
        .containsExactly("main/top", "sales.db/orders", "sales.db/returns", "staff/people");
    assertThat(
            column(
                "SELECT name FROM sales.orders UNION ALL SELECT name FROM staff.people UNION ALL SELECT name FROM 'sales.db/returns'"))
        .containsExactly("sales.db/orders", "staff/people", "sales.db/returns");
    assertThat(column("SELECT _file FROM top").get(0))
        .asString()
        .matches("data/[-0-9a-f]+\\.parquet");
    assertThat(column("SELECT count(*) FROM parquet_files('top')")).containsExactly(1L);
  }

  @Test
  void aMovedTableIsReadWhereItIsNow() throws Exception {
    WrittenTable table = WrittenTable.create(elsewhere.resolve("old name"), PEOPLE, 2);
    table.commit(table.positionDeletes(table.append(people(table, 0, 10)), 3));
    List<List<Object>> rows = table.rows();
    Files.move(table.folder(), root.resolve("t"));

    assertSameRows(query("FROM t"), rows);
  }

  @Test
  void metadataLeadsNowhereThatTheConnectionMayNotRead() throws Exception {
    WrittenTable table = people(2);
    table.table().updateProperties().set("write.data.path", elsewhere.toString()).commit();
    table.append(table.row(1));
    WrittenTable climbing = WrittenTable.create(root.resolve("climbing"), PEOPLE, 2);
    climbing
        .table()
        .updateProperties()
        .set("write.data.path", climbing.folder() + "/../../" + elsewhere.getFileName())
        .commit();
    climbing.append(climbing.row(1));
    settle();

    try (Connection allowed = connect(root, "allowPaths=" + elsewhere)) {
      assertSameRows(query(allowed, "FROM t"), table.rows());
      assertRefused("FROM t", "allowPaths");
      assertRefused("FROM climbing", "allowPaths");
    }
  }

  @Test
  void itsFilesAreNeverReadAsPlainOnesOrWritten() throws Exception {
    WrittenTable table = people(2);
    String file = table.append(people(table, 0, 3)).get(0).location();

    for (String sql :
        List.of(
            "FROM t.data",
            "FROM 't/data'",
            "FROM '" + file + "'",
            "FROM 't/**/*.parquet'",
            "FROM 't*'",
            "FROM read_parquet(['t', 't'])",
            "INSERT INTO t VALUES (9, 'x', 'y')",
            "DROP TABLE t",
            "CREATE OR REPLACE TABLE t AS SELECT 1 AS id",
            "COPY (SELECT 1 AS id) TO 't/data/more.parquet'",
            "COPY (SELECT 1 AS id, 2 AS n) TO 't' (PARTITION_BY (id), OVERWRITE)")) {
      assertRefused(sql, "an Iceberg table", "read-only");
    }
    assertRefused("CREATE TABLE t.more (id INTEGER)", "not a schema");
    assertReadsAsIcebergDoes(table, 3);
  }

  @Test
  void aHostsContextClassLoaderNeedNotSeeTheDriver() throws Exception {
    WrittenTable table = people(2);
    table.commit(table.positionDeletes(table.append(people(table, 0, 2)), 0));
    FutureTask<List<Object>> ids = new FutureTask<>(() -> column("SELECT id FROM t"));
    Thread host = new Thread(ids);
    host.setContextClassLoader(ClassLoader.getPlatformClassLoader());
    host.start();

    assertThat(ids.get()).containsExactly(1);
  }

  @Test
  void unsupportedFeaturesAreRefusedByName() throws Exception {
    WrittenTable table = people(2);
    DataFile file = table.write(List.of(table.row(1))).get(0);
    table
        .table()
        .newAppend()
        .appendFile(
            DataFiles.builder(table.table().spec()).copy(file).withFormat(FileFormat.ORC).build())
        .commit();
    assertRefused("FROM t", "ORC", file.location());

    edit(table, "\"string\"", "\"quaternion\"");
    assertRefused("FROM t", "quaternion");
    edit(table, "\"properties\" ?: ?\\{", "$0\"encryption.key-id\":\"k\",");
    assertRefused("FROM t", "encryption");
    edit(table, "(\"format-version\" ?: ?)2", "$19");
    assertRefused("FROM t", "version 9 of the Iceberg format");
    edit(table, "table-uuid", "view-uuid");
    assertRefused("FROM t", "an Iceberg view");
    try (ResultSet columns = connection.getMetaData().getColumns(null, null, "%", "%")) {
      assertThat(columns.next()).isFalse();
    }
  }

  @Test
  void manifestsMayHaveAnyOfIcebergsCodecs() throws Exception {
    WrittenTable table = people(2);
    for (String codec : List.of("uncompressed", "gzip", "zstd", "snappy")) {
      table.table().updateProperties().set(TableProperties.MANIFEST_COMPRESSION, codec).commit();
      table.append(table.row(1, codec));
    }
    assertReadsAsIcebergDoes(table, 4);

    // The tests have Avro's library for Snappy, which the jar lacks.
    ManifestFile newest = table.table().currentSnapshot().allManifests(table.table().io()).get(0);
    byte[] stored = Files.readAllBytes(Path.of(newest.path()));
    assertThat(new String(stored, ISO_8859_1)).contains("avro.codec\fsnappy");
    assertThat(new String(AvroFiles.readable(stored), ISO_8859_1)).doesNotContain("avro.codec");

    stored[stored.length - DataFileConstants.SYNC_SIZE - 1] ^= 1;
    Files.write(Path.of(newest.path()), stored);
    assertRefused("FROM t", newest.path(), "checksum");
  }

  @Test
  void aManifestThatLostWholeBlocksIsAnError() throws Exception {
    WrittenTable table = people(2);
    table.append(table.row(1));
    String name = table.table().currentSnapshot().allManifests(table.table().io()).get(0).path();
    String whole = Files.readString(Path.of(name), ISO_8859_1);
    String sync = whole.substring(whole.length() - 16);

    Files.writeString(Path.of(name), whole.substring(0, whole.indexOf(sync)) + sync, ISO_8859_1);

    assertRefused("FROM t", name);
  }

  @Test
  void metadataThatIsCutShortIsAnErrorAndNotFewerRows() throws Exception {
    WrittenTable table = people(2);
    table.append(table.row(1));
    Snapshot snapshot = table.table().currentSnapshot();
    ManifestFile manifest = snapshot.allManifests(table.table().io()).get(0);

    for (String name :
        List.of(
            manifest.path(),
            snapshot.manifestListLocation(),
            table.operations().current().metadataFileLocation())) {
      byte[] whole = Files.readAllBytes(Path.of(name));
      for (int kept = whole.length - 1; kept > whole.length - 40; kept--) {
        Files.write(Path.of(name), Arrays.copyOf(whole, kept));
        assertRefused("FROM t", name);
      }
    }
  }
}
