package dev.parquetjdbc.lake.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.storage.Attempt;
import dev.parquetjdbc.adapter.storage.Url;
import dev.parquetjdbc.vectors.Fault;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPReply;
import org.jspecify.annotations.Nullable;

/** A login to a server, for one file. Errors give a reply's code, since its text may echo ours. */
final class FtpSession implements Closeable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT);

  private final Url file;
  private final FTPClient client;
  private final Attempt attempt;
  private @Nullable InputStream transfer;

  /** What the server says of a file; null where it does not say. */
  record Description(@Nullable Long size, @Nullable Instant modified, @Nullable String exactTime) {}

  private FtpSession(Url file, FTPClient client, Attempt attempt) {
    this.file = file;
    this.client = client;
    this.attempt = attempt;
  }

  static FtpSession open(Url file, Attempt attempt) throws IOException {
    if ((file.user() + file.password()).chars().anyMatch(Character::isISOControl)) {
      throw Fault.INVALID_ARGUMENT.error("The login for %s has a control character", file);
    }
    FTPClient client = file.scheme().equals("ftps") ? new SecureClient(file) : new FTPClient();
    client.setSocketFactory(new AbortableSockets(attempt));
    client.setControlEncoding(UTF_8.name());
    FtpSession session = new FtpSession(file, client, attempt);
    try {
      session.connect();
      session.logIn();
      return session;
    } catch (IOException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  private void connect() throws IOException {
    try {
      client.connect(file.host(), file.port() < 0 ? FTP.DEFAULT_PORT : file.port());
    } catch (UnknownHostException e) {
      throw new IOException("the host is unknown", e);
    } catch (SSLHandshakeException e) {
      if (e.getCause() instanceof CertificateException) {
        throw Fault.IO.error(
            "The certificate of %s is not trusted: %s", file.host(), e.getMessage());
      }
      throw e;
    }
    require(FTPReply.isPositiveCompletion(client.getReplyCode()));
  }

  private void logIn() throws IOException {
    boolean isAnonymous = file.user().isEmpty();
    require(
        client.login(
            isAnonymous ? "anonymous" : file.user(), isAnonymous ? "anonymous@" : file.password()));
    if (client instanceof SecureClient secure) {
      require(secure.protectData());
    }
    require(client.setFileType(FTP.BINARY_FILE_TYPE));
    client.enterLocalPassiveMode();
  }

  /** Null if there is no such file. */
  @Nullable Description describe() throws IOException {
    String size = client.getSize(path());
    if (client.getReplyCode() == FTPReply.FILE_UNAVAILABLE) {
      return null;
    }
    String time = client.getModificationTime(path());
    attempt.heard();
    return new Description(
        size != null && size.strip().matches("\\d{1,18}") ? Long.valueOf(size.strip()) : null,
        time == null ? null : parse(time),
        time);
  }

  private static @Nullable Instant parse(String time) {
    try {
      return LocalDateTime.parse(time.strip().split("\\.", 2)[0], TIME).toInstant(ZoneOffset.UTC);
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  InputStream retrieve() throws IOException {
    transfer = client.retrieveFileStream(path());
    require(transfer != null);
    return requireNonNull(transfer);
  }

  void completeTransfer() throws IOException {
    requireNonNull(transfer).close();
    if (!client.completePendingCommand()) {
      throw new IOException("the transfer was cut short (FTP " + client.getReplyCode() + ")");
    }
  }

  /** As RFC 1738 has it, a path starts in the folder of the login. */
  private String path() {
    return file.path().isEmpty() ? "." : file.path().substring(1);
  }

  private void require(boolean succeeded) throws IOException {
    attempt.heard();
    if (succeeded) {
      return;
    }
    int code = client.getReplyCode();
    if (FTPReply.isNegativeTransient(code)) {
      throw new IOException("the server answered FTP " + code);
    }
    throw code == FTPReply.NOT_LOGGED_IN
        ? Fault.ACCESS_DENIED.error(
            "Cannot read %s: the server refused the login (FTP %d)", file, code)
        : Fault.IO.error("Cannot read %s: the server answered FTP %d", file, code);
  }

  @Override
  public void close() throws IOException {
    client.disconnect();
  }
}
