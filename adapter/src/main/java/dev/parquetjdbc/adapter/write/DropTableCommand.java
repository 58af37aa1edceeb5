package dev.parquetjdbc.adapter.write;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.Outcome;
import dev.parquetjdbc.adapter.catalog.discovery.Confinement;
import dev.parquetjdbc.adapter.catalog.discovery.Namespace;
import dev.parquetjdbc.adapter.sql.parser.Statement;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.adapter.write.commit.LockedFolder;
import dev.parquetjdbc.adapter.write.commit.Trash;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** DROP TABLE, which moves a file or folder to the trash. */
record DropTableCommand(Workplace workplace, Statement.DropTable statement)
    implements WriteCommand {
  @Override
  public List<DataType> parameterTypes() {
    return List.of();
  }

  @Override
  public Outcome execute(List<Expr.Literal> parameters, long maxRows, Cancellation cancellation) {
    Namespace.Found table = workplace.find(statement.name(), cancellation);
    if (table != null) {
      drop(table.location().path(), cancellation);
    } else if (!statement.ifExists()) {
      throw workplace.unknown(statement.name());
    }
    return new Outcome.Count(0, List.of());
  }

  private void drop(Path table, Cancellation cancellation) {
    if (Location.of(table).equals(workplace.catalog().root())) {
      throw Fault.UNSUPPORTED.error(
          "Table \"%s\" is the connection's whole location. To drop it, connect to the folder that holds it",
          statement.name().table());
    }
    Confinement confinement = workplace.catalog().places(cancellation).confinement();
    Path home = confinement.target(requireNonNull(table.getParent()));
    // Of a table that is a link, only the link goes.
    Path path = home.resolve(table.getFileName());
    boolean isFolder = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    try (LockedFolder locked =
        LockedFolder.acquire(isFolder ? path : home, confinement, cancellation)) {
      if (isFolder) {
        locked.discard();
      } else {
        new Trash(confinement).discard(path);
      }
    }
  }
}
