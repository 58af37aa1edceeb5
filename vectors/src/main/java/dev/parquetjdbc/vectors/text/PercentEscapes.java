package dev.parquetjdbc.vectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;

/** The {@code %XX} escapes of URLs and partition folders. */
public final class PercentEscapes {
  private PercentEscapes() {}

  /** Unlike a form's decoder, this leaves alone {@code +} and a {@code %} that starts no escape. */
  public static String decode(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    ByteArrayOutputStream decoded = new ByteArrayOutputStream(bytes.length);
    int at = 0;
    while (at < bytes.length) {
      if (bytes[at] == '%'
          && at + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[at + 1])
          && HexFormat.isHexDigit(bytes[at + 2])) {
        decoded.write(
            HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2]));
        at += 3;
      } else {
        decoded.write(bytes[at++]);
      }
    }
    String result = decoded.toString(UTF_8);
    // Bytes that are not UTF-8 would all become one character, and make different texts equal.
    return Arrays.equals(result.getBytes(UTF_8), decoded.toByteArray()) ? result : text;
  }
}
