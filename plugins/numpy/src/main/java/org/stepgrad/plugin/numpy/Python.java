package org.stepgrad.plugin.numpy;

import java.util.Locale;
import java.util.StringJoiner;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.NumberFormatter;

/** Python's literals and comments, for any value and any text. */
final class Python {
    private Python() {}

    /** A float that reads back as the same number. */
    static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "np.nan" : value > 0 ? "np.inf" : "-np.inf";
        }
        // The sign of a zero decides the sign of an infinity.
        String text = value == 0 ? Double.toString(value) : NumberFormatter.EXACT.text(value);
        return text.indexOf('.') < 0 && text.indexOf('e') < 0 ? text + ".0" : text;
    }

    /** An array with a row a line, for a place {@code column} characters into its line. */
    static String array(Tensor tensor, int column) {
        String opening = "np.array(";
        return opening + nested(tensor, 0, 0, column + opening.length()) + ")";
    }

    private static String nested(Tensor tensor, int axis, int position, int column) {
        if (axis == tensor.rank()) {
            return number(tensor.get(position));
        }
        boolean lined = axis < tensor.rank() - 1 && tensor.length(tensor.rank() - 1) > 1;
        StringJoiner items = new StringJoiner(lined ? ",\n" + " ".repeat(Math.min(column + 1, 32)) : ", ", "[", "]");
        for (int i = 0; i < tensor.length(axis); i++) {
            items.add(nested(tensor, axis + 1, position * tensor.length(axis) + i, column + 1));
        }
        return items.toString();
    }

    static String string(String text) {
        StringBuilder literal = new StringBuilder("\"");
        text.codePoints().forEach(point -> {
            if (point == '"' || point == '\\') {
                literal.append('\\').appendCodePoint(point);
            } else if (isVisible(point)) {
                literal.appendCodePoint(point);
            } else {
                literal.append(String.format(Locale.ROOT, "\\U%08x", point));
            }
        });
        return literal.append('"').toString();
    }

    /** A comment that ends with its line, whatever the text holds. */
    static String comment(String text) {
        StringBuilder comment = new StringBuilder("# ");
        text.codePoints().forEach(point -> comment.appendCodePoint(isVisible(point) ? point : ' '));
        return comment.toString();
    }

    private static boolean isVisible(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
