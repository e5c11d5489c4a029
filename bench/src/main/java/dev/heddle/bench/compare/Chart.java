package dev.heddle.bench.compare;

import java.util.List;
import java.util.Locale;

/** Draws each module's speed-ups over the time that LLVM takes for it, on logarithmic axes. */
final class Chart {
  private static final int LEFT = 56;
  private static final int RIGHT = 616;
  private static final int TOP = 40;
  private static final int BOTTOM = 320;
  private static final double LEAST_SECONDS = 0.01;
  private static final double MOST_SECONDS = 10;
  private static final double LEAST_GAIN = 0.1;
  private static final double MOST_GAIN = 300;
  private static final String WARM_COLOUR = "#0969da";
  private static final String COLD_COLOUR = "#d4690a";

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  static String of(List<Timing> timings) {
    Chart chart = new Chart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 364' width='640'"
            + " font-family='sans-serif' font-size='12'>");
    chart.add("<rect width='640' height='364' fill='white'/>");
    chart.drawAxes();
    chart.drawLegend();
    for (Timing timing : timings) {
      chart.dot(x(timing.llvm()), y(timing.warmGain()), WARM_COLOUR);
      chart.dot(x(timing.llvm()), y(timing.servedGain()), COLD_COLOUR);
    }
    return chart.svg + "</svg>\n";
  }

  private void drawAxes() {
    for (String gain : List.of("0.1", "1", "10", "100")) {
      double y = y(Double.parseDouble(gain));
      line(LEFT, y, RIGHT, y, gain.equals("1") ? "#555" : "#ddd");
      text(LEFT - 8, y + 4, "end", gain + "x");
    }
    for (String seconds : List.of("0.01", "0.1", "1", "10")) {
      double x = x(Double.parseDouble(seconds));
      line(x, TOP, x, BOTTOM, "#ddd");
      text(x, BOTTOM + 16, "middle", seconds + " s");
    }
    text(RIGHT - 6, y(1) + 16, "end", "below this line LLVM is faster");
    text((LEFT + RIGHT) / 2.0, BOTTOM + 36, "middle", "LLVM's time for the module");
  }

  private void drawLegend() {
    text(LEFT, 24, "start", "Heddle's speed-up over LLVM, by module");
    dot(440, 20, WARM_COLOUR);
    text(448, 24, "start", "warm");
    dot(520, 20, COLD_COLOUR);
    text(528, 24, "start", "a process each");
  }

  private static double x(double seconds) {
    return LEFT + (RIGHT - LEFT) * share(seconds, LEAST_SECONDS, MOST_SECONDS);
  }

  private static double y(double gain) {
    return BOTTOM - (BOTTOM - TOP) * share(gain, LEAST_GAIN, MOST_GAIN);
  }

  /** How far along its axis a value lies. One that is beyond the axis stands at its end. */
  private static double share(double value, double least, double most) {
    return Math.log(Math.clamp(value, least, most) / least) / Math.log(most / least);
  }

  private void line(double x1, double y1, double x2, double y2, String colour) {
    add(
        String.format(
            Locale.ROOT, "<path d='M%.0f %.0fL%.0f %.0f' stroke='%s'/>", x1, y1, x2, y2, colour));
  }

  private void dot(double x, double y, String colour) {
    add(String.format(Locale.ROOT, "<circle cx='%.0f' cy='%.0f' r='3' fill='%s'/>", x, y, colour));
  }

  private void text(double x, double y, String anchor, String text) {
    add(
        String.format(
            Locale.ROOT, "<text x='%.0f' y='%.0f' text-anchor='%s'>%s</text>", x, y, anchor, text));
  }

  private void add(String element) {
    svg.append(element).append('\n');
  }
}
