package dev.parquetjdbc.lake.ftp;

import dev.parquetjdbc.adapter.storage.Attempt;
import java.io.IOException;
import java.net.Socket;
import org.apache.commons.net.DefaultSocketFactory;
import org.jspecify.annotations.Nullable;

/** Sockets that an aborted attempt closes, which is the only way to wake their reader. */
final class AbortableSockets extends DefaultSocketFactory {
  private final Attempt attempt;
  private @Nullable Socket control;

  AbortableSockets(Attempt attempt) {
    this.attempt = attempt;
  }

  @Override
  public Socket createSocket() throws IOException {
    Socket socket = control == null ? new Socket() : new DataSocket(control.getPort());
    if (control == null) {
      control = socket;
    }
    attempt.onAbort(socket);
    return socket;
  }

  /**
   * Many FTPS servers require a data connection to resume the TLS session of the control
   * connection. The JDK finds sessions by host and port, so this one gives the other's port.
   */
  private static final class DataSocket extends Socket {
    private final int controlPort;

    DataSocket(int controlPort) {
      this.controlPort = controlPort;
    }

    @Override
    public int getPort() {
      return controlPort;
    }
  }
}
