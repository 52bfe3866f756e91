package org.stepgrad.engine.language;

import java.util.List;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.spi.Refusal;

/** A reader's position in the text. Inside brackets, a line break is only white space. */
final class Tokens {
    /** A position to come back to. */
    record Bookmark(Token last, Token next, int depth) {}

    private final Source source;
    private final Lexer lexer;
    private final int deepest;
    private Token last = new Token(Kind.NEWLINE, "", 0, 0, false);
    private Token next;
    private int depth;
    private int bars;
    private boolean afterLineBreak;

    Tokens(Source source, int deepest) {
        this.source = source;
        this.lexer = new Lexer(source);
        this.deepest = deepest;
        this.next = lexer.at(0);
    }

    Source source() {
        return source;
    }

    Token peek() {
        return next;
    }

    Token last() {
        return last;
    }

    Token after(Placed place) {
        return lexer.at(place.end());
    }

    boolean at(Kind kind) {
        return next.is(kind);
    }

    /** Whether a line break inside brackets was passed on the way to the next token. */
    boolean afterLineBreak() {
        return afterLineBreak;
    }

    Token take() {
        last = next;
        switch (last.kind()) {
            case OPEN, OPEN_SQUARE, OPEN_CURLY -> depth++;
            case CLOSE, CLOSE_SQUARE, CLOSE_CURLY -> depth--;
            default -> {}
        }
        if (depth + bars > deepest) {
            throw source.refusal(Refusal.LIMIT_EXCEEDED, last, "Brackets may be nested at most " + deepest + " deep.");
        }
        resumeAt(last.end());
        return last;
    }

    /** Bars count as brackets, but only the parser can tell an opening one from a closing one. */
    void countBars(int opened) {
        bars += opened;
    }

    void resumeAt(int offset) {
        next = lexer.at(offset);
        afterLineBreak = depth > 0 && at(Kind.NEWLINE);
        if (afterLineBreak) {
            skipLineBreaks();
        }
    }

    boolean skip(Kind kind) {
        boolean found = at(kind);
        if (found) {
            take();
        }
        return found;
    }

    void skipLineBreaks() {
        while (at(Kind.NEWLINE)) {
            Token token = after(next);
            next = new Token(token.kind(), token.text(), token.start(), token.end(), true);
        }
    }

    void skipLine() {
        resumeAt(lexer.lineEnd(next.start()));
    }

    /** Takes the bracket that closes {@code open}. */
    Token close(Token open, Kind closer) {
        if (at(closer)) {
            return take();
        }
        String bracket = source.quoted(open);
        if (at(Kind.END) || at(Kind.ASSIGN)) {
            throw source.refusal(Refusal.SYNTAX_ERROR, open, "This " + bracket + " is never closed.");
        }
        throw new Refusal(
                Refusal.SYNTAX_ERROR,
                "Found " + described(next) + " where the " + bracket
                        + " should be closed, or an operator should follow.",
                List.of(source.mark(next, "unexpected"), source.mark(open, "opened here")),
                null,
                List.of());
    }

    /** Takes the next {@code name.} pairs, as in {@code np.random.rand}, and returns the last name. */
    Token takeDottedName() {
        Token name = take();
        while (at(Kind.DOT) && after(next).is(Kind.NAME)) {
            take();
            name = take();
        }
        return name;
    }

    Refusal unexpected(String expected) {
        return source.refusal(
                Refusal.SYNTAX_ERROR, next, "Expected " + expected + ", but found " + described(next) + ".");
    }

    private String described(Token token) {
        return token.is(Kind.END)
                ? "the end of the text"
                : token.is(Kind.NEWLINE) ? "the end of the line" : source.quoted(token);
    }

    Bookmark bookmark() {
        return new Bookmark(last, next, depth);
    }

    void returnTo(Bookmark bookmark) {
        last = bookmark.last();
        next = bookmark.next();
        depth = bookmark.depth();
    }
}
