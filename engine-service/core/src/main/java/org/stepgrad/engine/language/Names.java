package org.stepgrad.engine.language;

import java.text.Normalizer;

/** What a name is made of, and when two spellings are the same name. */
public final class Names {
    /** Views repeat a name at every step that uses it. */
    public static final int LONGEST = 100;

    private Names() {}

    /** As in Python, {@code w₁} is {@code w1}, and an accent is the same whether it was typed with its letter or after it. */
    public static String key(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) >= 0x80) {
                return Normalizer.normalize(name, Normalizer.Form.NFKC);
            }
        }
        return name;
    }

    public static boolean isName(String text) {
        return !text.isEmpty()
                && text.length() <= LONGEST
                && starts(text.codePointAt(0))
                && end(text, 0) == text.length();
    }

    static boolean starts(int point) {
        return point < 0x80
                ? point == '_' || ((point | ' ') >= 'a' && (point | ' ') <= 'z')
                : Character.isLetter(point) && point != 'ᵀ' && point != 'ⁿ';
    }

    /** Where the name that starts at an offset ends. A subscript ends it before the next letter, as in {@code w₁x₁}. */
    static int end(String text, int start) {
        int end = start;
        while (end < text.length() && continues(text.codePointAt(end))) {
            int point = text.codePointAt(end);
            end += Character.charCount(point);
            if (isSubscript(point) && end < text.length() && Character.isLetter(text.codePointAt(end))) {
                break;
            }
        }
        return end;
    }

    private static boolean isSubscript(int point) {
        return point >= '₀' && point <= '₉';
    }

    private static boolean continues(int point) {
        if (starts(point) || (point >= '0' && point <= '9') || point == '\'') {
            return true;
        }
        return point >= 0x80
                && (isSubscript(point)
                        || point == '′'
                        || Character.getType(point) == Character.NON_SPACING_MARK
                        || Character.getType(point) == Character.COMBINING_SPACING_MARK);
    }
}
