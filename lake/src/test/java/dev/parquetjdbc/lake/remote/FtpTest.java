package dev.parquetjdbc.lake.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.parquetjdbc.ParquetDataSource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.ftpserver.DataConnectionConfigurationFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.ssl.SslConfigurationFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files on an FTP server, with and without TLS. */
class FtpTest {
  private static final String SUM = "SELECT sum(v) FROM t";
  private static final String PASSWORD = "s3cr3t/%";

  @TempDir static Path home;
  private static Certificate certificate;
  private static FtpServer server;
  private static Listener listener;
  private static final AtomicInteger DOWNLOADS = new AtomicInteger();
  private static final AtomicInteger REFUSALS_LEFT = new AtomicInteger();

  @TempDir Path scratch;

  @BeforeAll
  static void start() throws Exception {
    FtpServerFactory factory = new FtpServerFactory();
    listener = listener();
    factory.addListener("default", listener);
    for (String name : List.of("ann", "anonymous")) {
      BaseUser user = new BaseUser();
      user.setName(name);
      user.setPassword(PASSWORD);
      user.setHomeDirectory(home.toString());
      user.setAuthorities(List.of(new ConcurrentLoginPermission(0, 0)));
      factory.getUserManager().save(user);
    }
    factory.setFtplets(new HashMap<>(Map.of("counter", new Counter())));
    server = factory.createServer();
    server.start();
  }

  private static Listener listener() throws Exception {
    certificate = Certificate.createIn(home);
    SslConfigurationFactory tls = new SslConfigurationFactory();
    tls.setKeystoreFile(certificate.file().toFile());
    tls.setKeystorePassword(Certificate.PASSWORD);
    DataConnectionConfigurationFactory data = new DataConnectionConfigurationFactory();
    data.setPassiveAddress("127.0.0.1");
    ListenerFactory factory = new ListenerFactory();
    factory.setServerAddress("127.0.0.1");
    factory.setPort(0);
    factory.setSslConfiguration(tls.createSslConfiguration());
    factory.setDataConnectionConfiguration(data.createDataConnectionConfiguration());
    return factory.createListener();
  }

  private static final class Counter extends DefaultFtplet {
    @Override
    public FtpletResult onDownloadStart(FtpSession session, FtpRequest request)
        throws FtpException {
      if (REFUSALS_LEFT.getAndDecrement() > 0) {
        session.write(new DefaultFtpReply(450, "Busy"));
        return FtpletResult.SKIP;
      }
      DOWNLOADS.incrementAndGet();
      return FtpletResult.DEFAULT;
    }
  }

  @AfterAll
  static void stop() {
    server.stop();
  }

  @BeforeEach
  void publishFirstVersion() throws Exception {
    publish(1);
    DOWNLOADS.set(0);
  }

  private void publish(int value) throws Exception {
    Path file =
        Files.write(
            Files.createDirectories(home.resolve("a b")).resolve("t.parquet"),
            Sql.constant(scratch, value));
    Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH.plusSeconds(value)));
  }

  private static String url(String start) {
    return start + "127.0.0.1:" + listener.getPort() + "/a%20b/t.parquet";
  }

  @Test
  void aFileIsDownloadedOnceForEachVersionAndRemoved() throws Exception {
    Path temporary = Files.createDirectory(scratch.resolve("temporary"));
    try (Connection connection = Sql.connect(url("ftp://") + "?tempDirectory=" + temporary)) {
      assertThat(Sql.rows(connection, SUM)).containsExactly("100");
      assertThat(Sql.rows(connection, SUM)).containsExactly("100");
      publish(2);
      assertThat(Sql.rows(connection, SUM)).containsExactly("200");
    }
    assertThat(DOWNLOADS).hasValue(2);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aLoginComesFromTheUrlOrFromJdbcAndIsNeverShown() throws SQLException {
    try (Connection inUrl = Sql.connect(url("ftp://ann:s3cr3t%2F%25@"));
        Connection given =
            DriverManager.getConnection("jdbc:parquet:" + url("ftp://"), "ann", PASSWORD)) {
      assertThat(Sql.rows(inUrl, SUM)).isEqualTo(Sql.rows(given, SUM)).containsExactly("100");
      assertThat(inUrl.getMetaData().getURL()).doesNotContain("s3cr3t");
    }
    assertThat(
            Sql.everythingIn(
                catchThrowable(
                    () ->
                        new ParquetDataSource("jdbc:parquet:" + url("ftp://"))
                            .getConnection("ann", "s3cr3t-wrong"))))
        .contains("refused the login")
        .doesNotContain("s3cr3t");
  }

  @Test
  void sqlReadsAnAllowedFileFromABusyServer() throws SQLException {
    REFUSALS_LEFT.set(2);
    String location = scratch + "?allowPaths=ftp://127.0.0.1:" + listener.getPort();

    assertThat(Sql.rows(location, "SELECT sum(v) FROM '" + url("ftp://") + "'"))
        .containsExactly("100");
    assertThatThrownBy(() -> Sql.rows(location, "FROM '" + url("ftp://") + "x'"))
        .hasMessageContaining("No Parquet file");
    assertThatThrownBy(() -> Sql.rows(location, "FROM '" + url("ftp://") + "%0D%0ANOOP'"))
        .hasMessageContaining("control character");
  }

  @Test
  void ftpsNeedsACertificateThatTheJvmTrusts() throws Exception {
    assertThatThrownBy(() -> Sql.connect(url("ftps://"))).hasMessageContaining("is not trusted");
    assertThat(certificate.whileTheJvmTrustsIt(() -> Sql.rows(url("ftps://"), SUM)))
        .containsExactly("100");
  }

  @Test
  void aSilentServerTimesOutAndLeavesNoThread() throws IOException {
    Set<Thread> before = Sql.networkThreads();
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String location =
          "ftp://127.0.0.1:" + silent.getLocalPort() + "/t?networkTimeout=1&networkRetries=0";

      assertThatThrownBy(() -> Sql.connect(location)).hasMessageContaining("networkTimeout");
      assertThat(Sql.networkThreads()).isSubsetOf(before);
    }
  }
}
