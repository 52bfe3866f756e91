package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.List;
import org.stepgrad.spi.notation.TextWidth;

/** Measures text without a font. Each family lists fonts that have the same widths. */
enum Typeface {
    SANS("Helvetica, Arial, 'Liberation Sans', Arimo, sans-serif"),
    MONOSPACE("Menlo, 'DejaVu Sans Mono', 'Liberation Mono', 'Courier New', monospace");

    // Thousandths of an em, from the space to the tilde. Digits are as wide in bold.
    private static final int[] ASCII = {
        278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556,
        556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667,
        556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556,
        556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722,
        500, 500, 500, 334, 260, 334, 584
    };
    private static final int FIXED = 602;

    private final String family;

    Typeface(String family) {
        this.family = family;
    }

    String family() {
        return family;
    }

    double width(String text, double size) {
        int width = 0;
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            width += width(text.codePointAt(i));
        }
        return width * size / 1000;
    }

    private int width(int point) {
        if (point >= ' ' && point <= '~') {
            return this == SANS ? ASCII[point - ' '] : FIXED;
        }
        int known = switch (point) {
            case '·' -> 333;
            case '²', '³', 'ᵀ', '⁻', '¹' -> 400;
            case '∂' -> 500;
            case '−', '≈', '×', '√' -> 584;
            case '…', '⋮', '⋱' -> 1000;
            default -> 0;
        };
        if (known > 0) {
            return this == SANS ? known : FIXED;
        }
        // Any other letter comes from a font that we cannot know, so it gets generous room.
        int columns = TextWidth.of(Character.toString(point));
        return columns == 0 ? 0 : columns == 2 ? 1100 : Character.isLowerCase(point) ? 660 : 860;
    }

    /** Breaks text into lines no wider than the room: at spaces, and inside a word only if it must. */
    List<String> wrap(String text, double size, double room) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        int space = -1;
        double used = 0;
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int point = text.codePointAt(i);
            double advance = width(point) * size / 1000;
            space = point == ' ' ? i : space;
            used += advance;
            if (used > room && advance > 0 && i > start) {
                lines.add(text.substring(start, space > start ? space : i));
                start = space > start ? space + 1 : i;
                used = width(text.substring(start, i + Character.charCount(point)), size);
            }
        }
        lines.add(text.substring(start));
        return lines;
    }
}
