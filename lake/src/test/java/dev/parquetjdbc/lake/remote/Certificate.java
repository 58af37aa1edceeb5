package dev.parquetjdbc.lake.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for the loopback address, in a key store. */
record Certificate(Path file) {
  static final String PASSWORD = "secret";

  static Certificate createIn(Path folder) throws IOException, InterruptedException {
    Path file = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command =
        new ArrayList<>(List.of(keytool, "-keystore", file.toString(), "-storepass", PASSWORD));
    command.addAll(
        List.of("-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ", -1)));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    return new Certificate(file);
  }

  /** Presents the certificate, and trusts no other. */
  SSLContext context() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }

  <T> T whileTheJvmTrustsIt(Callable<T> work) throws Exception {
    SSLContext usual = SSLContext.getDefault();
    SSLContext.setDefault(context());
    try {
      return work.call();
    } finally {
      SSLContext.setDefault(usual);
    }
  }
}
