package org.stepgrad.engine.language;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Span;

/** The text of one request field. It turns offsets into lines and columns, and makes refusals that point at them. */
public final class Source {
    private static final Pattern SPACING = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Z}]+");

    private final String field;
    private final String text;
    private final int[] lineStarts;
    // The second halves of surrogate pairs, which take no column.
    private final int[] halves;

    public Source(String field, String text) {
        this.field = field;
        this.text = text;
        int[] starts = new int[4];
        int lines = 1;
        boolean astral = false;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '\n' || (next == '\r' && !text.startsWith("\n", i + 1))) {
                starts = lines < starts.length ? starts : Arrays.copyOf(starts, 2 * lines);
                starts[lines++] = i + 1;
            }
            astral |= Character.isLowSurrogate(next);
        }
        this.lineStarts = Arrays.copyOf(starts, lines);
        this.halves = astral
                ? IntStream.range(0, text.length())
                        .filter(i -> Character.isLowSurrogate(text.charAt(i)))
                        .toArray()
                : new int[0];
    }

    public String text() {
        return text;
    }

    public String text(Placed place) {
        return text.substring(place.start(), place.end());
    }

    public String quoted(Placed place) {
        return Refusal.quoted(text(place));
    }

    /** As {@link #quoted}, with one space for each run of white space and control characters. */
    public String quotedOnOneLine(Placed place) {
        String quoted = quoted(place);
        for (int i = 1; i < quoted.length(); i++) {
            char next = quoted.charAt(i);
            if (next < ' ' || next > '~' || (next == ' ' && quoted.charAt(i - 1) == ' ')) {
                return SPACING.matcher(quoted).replaceAll(" ");
            }
        }
        return quoted;
    }

    public Span span(Placed place) {
        int start = place.start();
        int end = place.end();
        int first = countBelow(lineStarts, start + 1);
        int last = countBelow(lineStarts, end + 1);
        return new Span(first, column(first, start), last, column(last, end));
    }

    private int column(int line, int offset) {
        int start = lineStarts[line - 1];
        return offset - start + 1 - (countBelow(halves, offset) - countBelow(halves, start));
    }

    private static int countBelow(int[] sorted, int value) {
        int found = Arrays.binarySearch(sorted, value);
        return found >= 0 ? found : -found - 1;
    }

    public Refusal.Mark mark(Placed place, String label) {
        Span span = span(place);
        return new Refusal.Mark(field, span.line(), span.column(), span.endLine(), span.endColumn(), label);
    }

    public Refusal refusal(String code, Placed place, String detail) {
        return refusal(code, place, detail, null);
    }

    /** A refusal with the text that should stand in the place. */
    public Refusal refusal(String code, Placed place, String detail, @Nullable String fix) {
        return new Refusal(code, detail, List.of(mark(place, "")), fix, List.of());
    }

    /** The refusal of text that can be read in two ways. */
    public Refusal twoReadings(Placed place, String first, String second) {
        return refusal(
                Refusal.AMBIGUOUS,
                place,
                quoted(place) + " has two readings: " + Refusal.quoted(first) + " or " + Refusal.quoted(second)
                        + ". Write the one that you mean.");
    }

    /** Gives a place to a refusal that has none. */
    public Refusal located(Refusal refusal, Placed place) {
        return refusal.marks().isEmpty() ? refusal(refusal.code(), place, refusal.detail()) : refusal;
    }
}
