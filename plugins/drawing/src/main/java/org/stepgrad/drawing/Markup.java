package org.stepgrad.drawing;

/** Keeps text from becoming XML or HTML. */
public final class Markup {
    private Markup() {}

    /** Text for an element or a quoted attribute. What XML cannot hold, such as a control character, becomes U+FFFD. */
    public static String escape(String text) {
        return escape(text, new StringBuilder(text.length() + 16)).toString();
    }

    /** Appends what {@link #escape(String)} returns. */
    public static StringBuilder escape(String text, StringBuilder out) {
        if (isPlain(text)) {
            return out.append(text);
        }
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int point = text.codePointAt(i);
            switch (point) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                case '\'' -> out.append("&#39;");
                default -> out.appendCodePoint(isXml(point) ? point : 0xFFFD);
            }
        }
        return out;
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next < ' '
                    || next >= 0xD800
                    || next == '&'
                    || next == '<'
                    || next == '>'
                    || next == '"'
                    || next == '\'') {
                return false;
            }
        }
        return true;
    }

    private static boolean isXml(int point) {
        if (point < ' ') {
            return point == '\n' || point == '\t';
        }
        return point < 0xD800 || (point > 0xDFFF && point < 0xFFFE) || point > 0xFFFF;
    }
}
