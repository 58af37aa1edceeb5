package dev.parquetjdbc.lake.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.DataWriteContext;
import io.delta.kernel.Operation;
import io.delta.kernel.Scan;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionBuilder;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.data.TransactionStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** A table that Delta's own engine writes and reads. JSON here may use single quotes. */
public record KernelTable(Path folder) {
  static final Engine ENGINE = DefaultEngine.create(configuration());

  /** Has no checksums, so that tests may change files, and starts no process to set permissions. */
  public static final class PlainFiles extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }

  private static Configuration configuration() {
    Configuration configuration = new Configuration(false);
    configuration.set("io.delta.kernel.logStore.file.impl", "io.delta.storage.LocalLogStore");
    configuration.setClass("fs.file.impl", PlainFiles.class, FileSystem.class);
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    return configuration;
  }

  public static KernelTable create(
      Path folder, StructType schema, Map<String, String> properties, String... partitionColumns) {
    KernelTable table = new KernelTable(folder);
    table.commit(
        table
            .change()
            .withSchema(ENGINE, schema)
            .withPartitionColumns(ENGINE, List.of(partitionColumns))
            .withTableProperties(ENGINE, properties)
            .build(ENGINE),
        List.of());
    return table;
  }

  Table table() {
    return Table.forPath(ENGINE, folder.toString());
  }

  Snapshot snapshot() {
    return table().getLatestSnapshot(ENGINE);
  }

  private TransactionBuilder change() {
    return table().createTransactionBuilder(ENGINE, "tests", Operation.WRITE);
  }

  private void commit(Transaction transaction, List<Row> actions) {
    transaction.commit(
        ENGINE, CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())));
  }

  /** Commits one file of rows. */
  public void insert(String... rows) throws IOException {
    insert(Map.of(), rows);
  }

  void insert(Map<String, Literal> partition, String... rows) throws IOException {
    Transaction transaction = change().build(ENGINE);
    Row state = transaction.getTransactionState(ENGINE);
    StructType logical = transaction.getSchema(ENGINE);
    StructType physical = TransactionStateRow.getPhysicalSchema(state);
    List<String> json =
        Stream.of(rows).map(row -> stored(row, logical, physical).replace('\'', '"')).toList();
    ColumnarBatch batch =
        ENGINE
            .getJsonHandler()
            .parseJson(
                VectorUtils.buildColumnVector(json, StringType.STRING), physical, Optional.empty());
    var data = Utils.singletonCloseableIterator(new FilteredColumnarBatch(batch, Optional.empty()));
    // Kernel commits to a table with column mapping, but leaves the mapping to its caller.
    if (!partition.isEmpty()) {
      data = Transaction.transformLogicalData(ENGINE, state, data, partition);
    }
    DataWriteContext context = Transaction.getWriteContext(ENGINE, state, partition);
    var files =
        ENGINE
            .getParquetHandler()
            .writeParquetFiles(context.getTargetDirectory(), data, context.getStatisticsColumns());
    commit(
        transaction,
        Transaction.generateAppendActions(ENGINE, state, files, context).toInMemoryList());
  }

  private static String stored(String row, StructType logical, StructType physical) {
    for (int i = 0; i < logical.length(); i++) {
      row =
          row.replace("'" + logical.at(i).getName() + "':", "'" + physical.at(i).getName() + "':");
      if (logical.at(i).getDataType() instanceof StructType inner) {
        row = stored(row, inner, (StructType) physical.at(i).getDataType());
      }
    }
    return row;
  }

  /** Commits the removal of the file that an earlier version added. */
  public void removeFileOf(long version) throws IOException {
    String path = added(version).get("path").asText();
    List<Row> removals =
        scanFiles(snapshot().getScanBuilder().build()).stream()
            .map(file -> new AddFile(file.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)))
            .filter(file -> file.getPath().equals(path))
            .map(file -> file.toRemoveFileRow(true, Optional.empty()))
            .map(SingleAction::createRemoveFileSingleAction)
            .toList();
    commit(change().build(ENGINE), removals);
  }

  public void checkpoint(long version) throws IOException {
    table().checkpoint(ENGINE, version);
  }

  void alter(StructType schema) {
    commit(
        snapshot()
            .buildUpdateTableTransaction("tests", Operation.MANUAL_UPDATE)
            .withUpdatedSchema(schema)
            .build(ENGINE),
        List.of());
  }

  /** Commits actions that Kernel can read but not write. */
  void commit(Object... actions) throws IOException {
    Files.write(
        commitFile(snapshot().getVersion() + 1),
        Stream.of(actions).map(action -> action.toString().replace('\'', '"')).toList());
  }

  Path commitFile(long version) {
    return folder.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version));
  }

  /** The file that a version added. */
  ObjectNode added(long version) throws IOException {
    for (String line : Files.readAllLines(commitFile(version))) {
      JsonNode action = new ObjectMapper().readTree(line);
      if (action.get("add") instanceof ObjectNode add) {
        return add;
      }
    }
    throw new AssertionError("Version " + version + " adds no file");
  }

  private static List<Row> scanFiles(Scan scan) {
    return Utils.intoRows(scan.getScanFiles(ENGINE)).toInMemoryList();
  }

  /** Writes the rows that Kernel reads to a plain file. */
  void export(Snapshot snapshot, Path target) throws IOException {
    Scan scan = snapshot.getScanBuilder().build();
    Row state = scan.getScanState(ENGINE);
    List<FilteredColumnarBatch> batches = new ArrayList<>();
    for (Row file : scanFiles(scan)) {
      CloseableIterator<ColumnarBatch> stored =
          ENGINE
              .getParquetHandler()
              .readParquetFiles(
                  Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                  ScanStateRow.getPhysicalDataReadSchema(state),
                  Optional.empty())
              .map(FileReadResult::getData);
      batches.addAll(Scan.transformPhysicalData(ENGINE, state, file, stored).toInMemoryList());
    }
    Files.deleteIfExists(target);
    ENGINE
        .getParquetHandler()
        .writeParquetFileAtomically(
            target.toString(), Utils.toCloseableIterator(batches.iterator()));
  }
}
