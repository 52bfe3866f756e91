package org.stepgrad.engine.language;

import java.util.Locale;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.spi.Refusal;

/** Reads one number of a value: {@code -0.5}, {@code 1/3} and, outside a program, {@code 2π} or {@code 3×10⁻⁴}. */
final class NumberReader {
    private final Tokens tokens;
    private final Source source;
    private final String name;
    private final boolean inProgram;

    NumberReader(Tokens tokens, String name, boolean inProgram) {
        this.tokens = tokens;
        this.source = tokens.source();
        this.name = name;
        this.inProgram = inProgram;
    }

    double read() {
        if (!inProgram && tokens.at(Kind.STRING)) {
            return quotedNumber(tokens.take());
        }
        double value = signed();
        if (!inProgram
                && tokens.at(Kind.NAME)
                && !tokens.peek().spaced()
                && isPi(tokens.peek().text())) {
            value *= signed();
        }
        if (!inProgram && (tokens.skip(Kind.STAR) || tokens.skip(Kind.TIMES))) {
            value *= signed();
        }
        return tokens.skip(Kind.SLASH) ? value / signed() : value;
    }

    /** Some programs save every number of a JSON file as text. */
    private double quotedNumber(Token quoted) {
        try {
            Tokens inside = new Tokens(new Source("", quoted.text()), 0);
            double value = new NumberReader(inside, name, false).read();
            if (inside.at(Kind.END)) {
                return value;
            }
        } catch (Refusal notANumber) {
            // Refused below, with the place in the whole text.
        }
        throw source.refusal(
                Refusal.INVALID_INPUT,
                quoted,
                "The value of " + name + " must be made of numbers, but holds " + Refusal.quoted(quoted.text()) + ".");
    }

    private double signed() {
        boolean negative = tokens.at(Kind.MINUS);
        if (negative || tokens.at(Kind.PLUS)) {
            tokens.take();
        }
        return negative ? -unsigned() : unsigned();
    }

    private double unsigned() {
        if (tokens.at(Kind.NUMBER)) {
            double number = parse(tokens.take(), source);
            return number == 10 && !inProgram ? powerOfTen() : number;
        }
        if (tokens.at(Kind.NAME) && !inProgram) {
            Tokens.Bookmark start = tokens.bookmark();
            String word = tokens.takeDottedName().text().toLowerCase(Locale.ROOT);
            if (isPi(word) || word.equals("e")) {
                return word.equals("e") ? Math.E : Math.PI;
            } else if (word.equals("inf") || word.equals("infinity") || word.equals("nan")) {
                return word.equals("nan") ? Double.NaN : Double.POSITIVE_INFINITY;
            }
            tokens.returnTo(start);
        }
        throw tokens.unexpected("a number or a list in [ ] for " + name);
    }

    /** The 10 just read, with the exponent that a book gives it: {@code 10^3}, {@code 10^{-3}} or {@code 10⁻³}. */
    private double powerOfTen() {
        Token ten = tokens.last();
        String exponent;
        if (tokens.at(Kind.SUPERSCRIPT)) {
            exponent = tokens.take().text();
        } else if (tokens.skip(Kind.CARET) || tokens.skip(Kind.POWER)) {
            Token brace = tokens.at(Kind.OPEN_CURLY) ? tokens.take() : null;
            exponent = tokens.skip(Kind.MINUS) ? "-" : "";
            if (!tokens.at(Kind.NUMBER) || !tokens.peek().text().matches("\\d+")) {
                throw tokens.unexpected("a whole exponent");
            }
            exponent += tokens.take().text();
            if (brace != null) {
                tokens.close(brace, Kind.CLOSE_CURLY);
            }
        } else {
            return 10;
        }
        return parse(
                new Token(
                        Kind.NUMBER, "1e" + exponent, ten.start(), tokens.last().end(), false),
                source);
    }

    private static boolean isPi(String word) {
        return word.equals("pi") || word.equals("π");
    }

    static double parse(Token number, Source source) {
        double value = Double.parseDouble(number.text());
        if (Double.isInfinite(value)) {
            throw source.refusal(
                    Refusal.INVALID_INPUT,
                    number,
                    source.quoted(number) + " is too large for a 64-bit number, which ends near 1.8e308.");
        }
        return value;
    }
}
