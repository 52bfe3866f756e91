package org.stepgrad.engine.language;

/**
 * One word or symbol.
 *
 * @param text a name as typed; a number in ASCII; a string without its quotes; the operator of {@code +=} or {@code <=}
 * @param spaced whether white space stands before it
 */
record Token(Kind kind, String text, int start, int end, boolean spaced) implements Placed {
    enum Kind {
        NUMBER,
        NAME,
        STRING,
        SUPERSCRIPT,
        TRANSPOSE,
        PLUS,
        MINUS,
        STAR,
        /** {@code ·} or {@code ×}, whose meaning between tensors differs from book to book. */
        TIMES,
        SLASH,
        AT,
        POWER,
        CARET,
        ROOT,
        /** LaTeX's {@code \frac}. */
        FRACTION,
        COMPARE,
        BAR,
        DOUBLE_BAR,
        OPEN,
        CLOSE,
        OPEN_SQUARE,
        CLOSE_SQUARE,
        OPEN_CURLY,
        CLOSE_CURLY,
        COMMA,
        SEMICOLON,
        COLON,
        DOT,
        ELLIPSIS,
        ASSIGN,
        UPDATE,
        NEWLINE,
        END
    }

    boolean is(Kind other) {
        return kind == other;
    }

    boolean isName(String name) {
        return kind == Kind.NAME && text.equals(name);
    }
}
