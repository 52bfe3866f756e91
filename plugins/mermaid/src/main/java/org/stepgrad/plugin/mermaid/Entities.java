package org.stepgrad.plugin.mermaid;

import java.util.stream.Collectors;
import org.stepgrad.spi.notation.TextWidth;

/**
 * Keeps text as text in Mermaid, which reads a label as its own syntax, then as Markdown, then as HTML. A character is
 * written as it is only where none of the three gives it a meaning, so that the source stays readable.
 */
final class Entities {
    private static final char NO_BREAK_SPACE = '\u00a0';

    private Entities() {}

    /** A quoted label. A matrix is set in a fixed-width font with its spaces kept, so that its columns line up. */
    static String label(String text) {
        if (text.isBlank()) {
            return "\" \"";
        }
        if (!text.contains("\n [")) {
            return text.lines().map(Entities::line).collect(Collectors.joining("<br/>", "\"", "\""));
        }
        // Labels are centred, so every line is made as long as the longest.
        int width = text.lines().mapToInt(TextWidth::of).max().orElse(0);
        return text.lines()
                .map(line -> line((line + " ".repeat(width - TextWidth.of(line))).replace(' ', NO_BREAK_SPACE)))
                .collect(Collectors.joining("<br/>", "\"<tt>", "</tt>\""));
    }

    /** One line of text, unquoted. */
    static String line(String text) {
        StringBuilder escaped = new StringBuilder(text.length() + 16);
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (isInert(text, at)) {
                escaped.append(next);
            } else {
                escaped.append('#')
                        .append((int) (Character.isISOControl(next) ? ' ' : next))
                        .append(';');
            }
        }
        return escaped.toString();
    }

    private static boolean isInert(String text, int at) {
        char next = text.charAt(at);
        char before = at == 0 ? '\n' : text.charAt(at - 1);
        char after = at + 1 == text.length() ? '\n' : text.charAt(at + 1);
        if (Character.isWhitespace(next) || next == NO_BREAK_SPACE) {
            // "direction LR" is a statement wherever it stands, and an indented line is a block of code.
            return (next == NO_BREAK_SPACE || (next == ' ' && at > 0))
                    && !text.startsWith("direction", at - "direction".length());
        }
        return switch (next) {
            case '*', '+' -> before == ' ' && after == ' ';
            case '-' -> Character.isLetterOrDigit(after) || (before == ' ' && after == ' ');
            case '_' -> Character.isLetterOrDigit(before) && Character.isLetterOrDigit(after);
            case '=' -> at > 0;
            case ']' -> after != '(';
            // "1. " starts a list, and "www." a link.
            case '.', ')' ->
                !(startsWithNumber(text, at) && !Character.isDigit(after))
                        && !text.regionMatches(true, at - 3, "www", 0, 3);
            case '(', '[', ',', '/', '\'', '^' -> true;

            default -> Character.isLetterOrDigit(next) || next > NO_BREAK_SPACE;
        };
    }

    private static boolean startsWithNumber(String text, int end) {
        return end > 0 && end < 10 && text.substring(0, end).chars().allMatch(Character::isDigit);
    }
}
