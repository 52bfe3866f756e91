package org.stepgrad.cli;

import java.util.Map;
import java.util.Optional;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.notation.TextWidth;

/** A refusal as a compiler would print it: the cause, then each marked line with its stretch underlined. */
final class Diagnostic {
    // Of a long line, this many code points are shown on each side of the mark's start.
    private static final int REACH = 50;

    private Diagnostic() {}

    static String of(Refusal refusal, Map<String, String> sources) {
        StringBuilder text = new StringBuilder("error: ")
                .append(printable(refusal.detail()))
                .append(" [")
                .append(refusal.code())
                .append("]\n");
        String lastExcerpt = "";
        for (Refusal.Mark mark : refusal.marks()) {
            Optional<String> line = sources.getOrDefault(mark.source(), "")
                    .lines()
                    .skip(mark.line() - 1L)
                    .findFirst();
            int[] points = printable(line.orElse("")).codePoints().toArray();
            int start = Math.min(mark.column() - 1, points.length);
            int from = points.length <= 2 * REACH ? 0 : Math.max(0, start - REACH);
            int to = Math.min(points.length, from + 2 * REACH);
            String excerpt = "  | " + new String(points, from, to - from) + "\n";
            if (!excerpt.equals(lastExcerpt)) {
                text.append(" --> ")
                        .append(mark.source())
                        .append(", line ")
                        .append(mark.line())
                        .append(", column ")
                        .append(mark.column())
                        .append('\n');
                text.append(line.isPresent() ? excerpt : "");
                lastExcerpt = excerpt;
            }
            if (line.isPresent()) {
                int end = mark.endLine() == mark.line() ? Math.max(start, Math.min(to, mark.endColumn() - 1)) : to;
                String underline =
                        " ".repeat(width(points, from, start)) + "^".repeat(Math.max(1, width(points, start, end)));
                text.append(("  | " + underline + " " + printable(mark.label())).stripTrailing())
                        .append('\n');
            }
        }
        return refusal.fix() == null ? text.toString() : text + "help: write " + printable(refusal.fix()) + "\n";
    }

    private static int width(int[] points, int from, int to) {
        return TextWidth.of(new String(points, from, to - from));
    }

    /** A terminal would act on control characters, and a tab has no one width. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n]]", " ");
    }
}
