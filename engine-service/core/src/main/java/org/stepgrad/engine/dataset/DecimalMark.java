package org.stepgrad.engine.dataset;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** The two ways of writing a number in a cell. Each allows digit groups, a percent or currency sign, and brackets for minus. */
@SuppressWarnings("ImmutableEnumChecker") // A Pattern never changes.
enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    // Longer than any double needs, and short enough for the pattern's recursion.
    private static final int LONGEST = 120;
    private static final Pattern FORCED_TEXT = Pattern.compile("^'|^=\"(.*)\"$");
    private static final Pattern CURRENCY = Pattern.compile(" ?\\p{Sc} ?");

    private final char mark;
    private final Pattern pattern;
    private final Pattern grouping;

    DecimalMark(char mark, char other) {
        this.mark = mark;
        this.grouping = Pattern.compile("[" + other + "'’ ]");
        this.pattern = Pattern.compile("[+-]?(?:(?:[1-9]\\d{0,2}(?:" + grouping + "\\d{2,3})*" + grouping
                + "\\d{3}|\\d+)(?:[" + mark + "]\\d*)?|[" + mark + "]\\d+)(?:[eE][+-]?\\d{1,4})?");
    }

    static boolean isNumber(String cell) {
        return !Double.isNaN(POINT.read(cell)) || !Double.isNaN(COMMA.read(cell));
    }

    /** The cell's number, or NaN if it is not written this way. */
    double read(String cell) {
        if (cell.isEmpty() || cell.length() > LONGEST) {
            return Double.NaN;
        }
        if (cell.length() < 10 && cell.chars().allMatch(c -> c >= '0' && c <= '9')) {
            return Integer.parseInt(cell);
        }
        return pattern.matcher(cell).matches() ? Double.parseDouble(plain(cell)) : decorated(cell);
    }

    private double decorated(String cell) {
        // Compatibility folding turns wide digits into plain ones, but would also turn 10² into 102.
        String text = cell.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)
                ? cell
                : Normalizer.normalize(cell, Normalizer.Form.NFKC);
        text = CURRENCY.matcher(FORCED_TEXT.matcher(text).replaceFirst("$1")).replaceFirst("");
        text = text.replace('−', '-').replace('–', '-');
        if (text.startsWith("(") && text.endsWith(")")) {
            text = "-" + text.substring(1, text.length() - 1);
        }
        boolean percent = text.endsWith("%");
        text = text.substring(0, text.length() - (percent ? 1 : 0)).strip();
        return pattern.matcher(text).matches()
                ? new BigDecimal(plain(text))
                        .scaleByPowerOfTen(percent ? -2 : 0)
                        .doubleValue()
                : Double.NaN;
    }

    private String plain(String number) {
        return grouping.matcher(number).replaceAll("").replace(mark, '.');
    }
}
