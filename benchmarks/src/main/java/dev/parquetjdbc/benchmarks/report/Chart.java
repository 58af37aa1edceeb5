package dev.parquetjdbc.benchmarks.report;

import java.util.List;
import java.util.stream.DoubleStream;

/** A pair of bars for each suite, against a line at DuckDB's time. */
record Chart(List<Figure> figures) {
  private static final int WIDTH = 720;
  private static final int LEFT = 110;
  private static final int RIGHT = 60;
  private static final int TOP = 84;
  private static final int BAR = 14;
  private static final int ROW = 2 * BAR + 16;

  private static final String DOCUMENT =
      """
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$s %2$s" width="%1$s" role="img">
      <title>Time over DuckDB's for each suite</title>
      <style>
      text { font: 13px system-ui, sans-serif; fill: #1f2328; stroke: #fff; stroke-width: 4px; paint-order: stroke }
      .fresh { fill: #0b5cad } .repeat { fill: #8cc0f0 }
      </style>
      <rect width="100%%" height="100%%" rx="6" fill="#fff"/>
      <text x="16" y="26" style="font-size: 16px; font-weight: 600">Time over DuckDB's: shorter is faster</text>
      <rect class="fresh" x="16" y="39" width="12" height="12"/><text x="34" y="50">Files not read before</text>
      <rect class="repeat" x="196" y="39" width="12" height="12"/><text x="214" y="50">Repeated</text>
      <path d="M%3$s %4$s V%5$s" stroke="#8c959f" stroke-dasharray="4 3"/>
      <text x="%3$s" y="%6$s" text-anchor="middle">DuckDB = 1</text>
      %7$s</svg>
      """;

  String svg() {
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < figures.size(); i++) {
      rows.append(row(figures.get(i), TOP + i * ROW));
    }
    int bottom = TOP + figures.size() * ROW;
    return DOCUMENT.formatted(
        WIDTH, bottom + 4, LEFT + length(1), TOP - 8, bottom - 8, TOP - 14, rows);
  }

  private String row(Figure figure, int top) {
    String name = figure.suite().replace("&", "&amp;").replace("<", "&lt;");
    String label =
        "<text x=\"%s\" y=\"%s\" text-anchor=\"end\">%s</text>\n"
            .formatted(LEFT - 10, top + BAR + 4, name);
    return Double.isNaN(figure.repeat())
        ? label + bar("fresh", figure.fresh(), top + BAR / 2)
        : label + bar("fresh", figure.fresh(), top) + bar("repeat", figure.repeat(), top + BAR + 1);
  }

  private String bar(String style, double ratio, int top) {
    return "<rect class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"/>"
            .formatted(style, LEFT, top, length(ratio), BAR)
        + "<text x=\"%s\" y=\"%s\">%s</text>\n"
            .formatted(LEFT + length(ratio) + 6, top + BAR - 2, Figure.format(ratio));
  }

  private long length(double ratio) {
    double longest =
        figures.stream()
            .flatMapToDouble(figure -> DoubleStream.of(figure.fresh(), figure.repeat()))
            .filter(Double::isFinite)
            .reduce(1, Math::max);
    return Math.round(ratio / longest * (WIDTH - LEFT - RIGHT));
  }
}
