package dev.parquetjdbc.lake.ftp;

import dev.parquetjdbc.adapter.storage.Url;
import dev.parquetjdbc.vectors.Fault;
import java.io.IOException;
import java.net.Socket;
import java.security.NoSuchAlgorithmException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.commons.net.ftp.FTPReply;
import org.apache.commons.net.ftp.FTPSClient;
import org.jspecify.annotations.Nullable;

/**
 * FTP over TLS, from the first byte on port 990 and after {@code AUTH TLS} on any other. It checks
 * certificates and host names as the JVM does, which Commons Net by default does not.
 */
final class SecureClient extends FTPSClient {
  private final String host;

  SecureClient(Url file) {
    super(file.port() == DEFAULT_FTPS_PORT, context());
    host = file.host();
    setEndpointCheckingEnabled(true);
  }

  private static SSLContext context() {
    try {
      return SSLContext.getDefault();
    } catch (NoSuchAlgorithmException e) {
      throw Fault.IO.error("The JVM cannot set up TLS: %s", e.getMessage());
    }
  }

  /** Not {@code execPROT}, which would replace the sockets with ones that cannot be aborted. */
  boolean protectData() throws IOException {
    return FTPReply.isPositiveCompletion(sendCommand("PBSZ", "0"))
        && FTPReply.isPositiveCompletion(sendCommand("PROT", "P"));
  }

  @Override
  protected @Nullable Socket _openDataConnection_(String command, String argument)
      throws IOException {
    Socket plain = super._openDataConnection_(command, argument);
    if (plain == null) {
      return null;
    }
    SSLSocket secure =
        (SSLSocket) context().getSocketFactory().createSocket(plain, host, plain.getPort(), true);
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secure.setSSLParameters(parameters);
    secure.startHandshake();
    return secure;
  }
}
