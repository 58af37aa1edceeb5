package dev.parquetjdbc.lake.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Passes connections on to a loopback port unchanged, and counts what goes through. */
final class CountingRelay implements AutoCloseable {
  private final InetAddress loopback = InetAddress.getLoopbackAddress();
  private final ServerSocket listener = new ServerSocket(0, 50, loopback);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> sent = new CopyOnWriteArrayList<>();
  private final AtomicLong received = new AtomicLong();

  CountingRelay(int port) throws IOException {
    threads.execute(() -> accept(port));
  }

  private void accept(int port) {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(loopback, port);
        threads.execute(() -> pass(client, server, bytes -> sent.add(new String(bytes, UTF_8))));
        threads.execute(() -> pass(server, client, bytes -> received.addAndGet(bytes.length)));
      }
    } catch (IOException closed) {
      // The relay has stopped.
    }
  }

  private static void pass(Socket from, Socket to, Consumer<byte[]> observer) {
    try (InputStream input = from.getInputStream();
        OutputStream output = to.getOutputStream()) {
      byte[] bytes = new byte[1 << 16];
      for (int count = input.read(bytes); count >= 0; count = input.read(bytes)) {
        observer.accept(Arrays.copyOf(bytes, count));
        output.write(bytes, 0, count);
      }
    } catch (IOException closed) {
      // One end has hung up.
    }
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  long requests() {
    return String.join("", sent).lines().filter(line -> line.endsWith(" HTTP/1.1")).count();
  }

  /** Headers and listings included. */
  long bytesReceived() {
    return received.get();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
