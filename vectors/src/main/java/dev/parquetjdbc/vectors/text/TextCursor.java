package dev.parquetjdbc.vectors.text;

/** A position in text that is being parsed from left to right. */
public final class TextCursor {
  private final String text;
  private int position;

  public TextCursor(String text) {
    this.text = text;
  }

  public boolean atEnd() {
    return position == text.length();
  }

  public int position() {
    return position;
  }

  /** The next character, or 0 at the end. */
  public char peek() {
    return atEnd() ? 0 : text.charAt(position);
  }

  public boolean accept(char expected) {
    boolean found = !atEnd() && peek() == expected;
    position += found ? 1 : 0;
    return found;
  }

  /** Passes the word, in any case, if it comes next. */
  public boolean accept(String word) {
    boolean found = text.regionMatches(true, position, word, 0, word.length());
    position += found ? word.length() : 0;
    return found;
  }

  /** Passes white space and says whether there was any. */
  public boolean skipSpaces() {
    int start = position;
    while (Character.isWhitespace(peek())) {
      position++;
    }
    return position > start;
  }

  /** Passes an optional sign and returns 1 or -1. */
  public int sign() {
    if (accept('-')) {
      return -1;
    }
    accept('+');
    return 1;
  }

  public boolean atDigit() {
    return isDigit(position);
  }

  private boolean isDigit(int index) {
    return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }

  /** Passes digits, with single underscores between them, and returns how many characters. */
  int skipDigits() {
    int start = position;
    while (atDigit() || (position > start && peek() == '_' && isDigit(position + 1))) {
      position++;
    }
    return position - start;
  }

  /** Reads up to {@code maxDigits} digits, at most 18; -1 if there are none. */
  public long number(int maxDigits) {
    long value = atDigit() ? 0 : -1;
    for (int i = 0; i < maxDigits && atDigit(); i++) {
      value = value * 10 + (text.charAt(position++) - '0');
    }
    return value;
  }

  /** Reads the digits after a point as billionths, dropping any further ones. */
  public int billionths() {
    int value = 0;
    for (int unit = 100_000_000; atDigit(); unit /= 10) {
      value += unit * (text.charAt(position++) - '0');
    }
    return value;
  }

  /** Reads letters, perhaps none. */
  public String word() {
    int start = position;
    while (Character.isLetter(peek())) {
      position++;
    }
    return text.substring(start, position);
  }

  /** Reads up to the next white space. */
  public String token() {
    int start = position;
    while (!atEnd() && !Character.isWhitespace(peek())) {
      position++;
    }
    return text.substring(start, position);
  }
}
