package dev.parquetjdbc.benchmarks.report;

import dev.parquetjdbc.benchmarks.data.Layout;
import dev.parquetjdbc.benchmarks.race.Outcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One suite's times over DuckDB's: a line of the data file.
 *
 * @param variant how the race differed from the standard one, or empty
 * @param repeat NaN if there is none
 */
public record Figure(
    String suite,
    String variant,
    int queries,
    double fresh,
    double repeat,
    double worst,
    String worstQuery) {
  static final String HEADER = "suite\tvariant\tqueries\tfresh\trepeat\tworst\tworst query";

  /** The figure of a race that this JVM ran. */
  public static Figure of(Outcome outcome, Layout layout, double scale) {
    List<String> variant = new ArrayList<>();
    if (layout != Layout.DUCKDB) {
      variant.add(layout.toString());
    }
    if (scale != 1) {
      variant.add("scale " + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString());
    }
    if (Runtime.version().feature() != 17) {
      variant.add("JDK " + Runtime.version().feature());
    }
    long gigabytes = Math.round(Runtime.getRuntime().maxMemory() / (double) (1 << 30));
    if (gigabytes != 4) {
      variant.add(gigabytes + " GB heap");
    }
    Outcome.Result worst = outcome.worst();
    return new Figure(
        outcome.suite(),
        String.join(", ", variant),
        outcome.results().size(),
        outcome.fresh(),
        outcome.repeat(),
        worst.fresh().ratio(),
        worst.name());
  }

  static Figure parse(String line) {
    String[] cells = line.split("\t", -1);
    return new Figure(
        cells[0],
        cells[1],
        Integer.parseInt(cells[2]),
        Double.parseDouble(cells[3]),
        Double.parseDouble(cells[4]),
        Double.parseDouble(cells[5]),
        cells[6]);
  }

  String line() {
    return String.format(
        Locale.ROOT,
        "%s\t%s\t%d\t%.3f\t%.3f\t%.3f\t%s",
        suite,
        variant,
        queries,
        fresh,
        repeat,
        worst,
        worstQuery);
  }

  String title() {
    return variant.isEmpty() ? suite : suite + " (" + variant + ")";
  }

  static String format(double ratio) {
    return Double.isNaN(ratio) ? "" : String.format(Locale.ROOT, "%.2f", ratio);
  }
}
