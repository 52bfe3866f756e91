package org.stepgrad.spi.document;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.notation.Phrase;

/**
 * An operator's template in one notation. {@code $0} stands for the first argument, {@code $axis} for the attribute of
 * that name, and {@code $*} for all the arguments with the separator between them.
 */
public final class Spelling {
    /** The precedence of a place that needs no brackets, such as a function's argument. */
    public static final int ENCLOSED = 0;
    /** The precedence of {@code a < b}. */
    public static final int COMPARISON = 1;
    /** The precedence of {@code a + b}. */
    public static final int SUM = 2;
    /** The precedence of {@code a * b}. */
    public static final int PRODUCT = 3;
    /** The precedence of {@code -a}. */
    public static final int NEGATION = 4;
    /** The precedence of {@code a ** b}. */
    public static final int POWER = 5;
    /** The precedence of a name or a call. */
    public static final int ATOM = 6;

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(?:([0-9])|([a-z_]+)|\\*)");

    /** A stretch of a template. */
    public sealed interface Piece {
        /** Printed as it is. */
        record Text(String text, Phrase phrase) implements Piece {
            Text(String text) {
                this(text, Phrase.of(text));
            }
        }

        /** One argument. */
        record Argument(int index) implements Piece {}

        /** Every argument. */
        record Arguments() implements Piece {}

        /** The value of an attribute. */
        record Attribute(String name) implements Piece {}
    }

    private final String template;
    private final int precedence;
    private final List<Integer> argumentPrecedence;
    private final String separator;
    private final Phrase separatorPhrase;
    private final int[] needed;
    private final List<Piece> pieces;

    /** For the engine and document readers. */
    public Spelling(String template, int precedence, List<Integer> argumentPrecedence, String separator) {
        this.template = template;
        this.precedence = precedence;
        this.argumentPrecedence = List.copyOf(argumentPrecedence);
        this.separator = separator;
        this.separatorPhrase = Phrase.of(separator);
        this.needed = argumentPrecedence.isEmpty()
                ? new int[] {ENCLOSED}
                : argumentPrecedence.stream().mapToInt(Integer::intValue).toArray();
        this.pieces = split(template);
    }

    private static List<Piece> split(String template) {
        List<Piece> pieces = new ArrayList<>();
        Matcher placeholder = PLACEHOLDER.matcher(template);
        int done = 0;
        while (placeholder.find()) {
            if (placeholder.start() > done) {
                pieces.add(new Piece.Text(template.substring(done, placeholder.start())));
            }
            if (placeholder.group(1) != null) {
                pieces.add(new Piece.Argument(Integer.parseInt(placeholder.group(1))));
            } else {
                pieces.add(
                        placeholder.group(2) != null
                                ? new Piece.Attribute(placeholder.group(2))
                                : new Piece.Arguments());
            }
            done = placeholder.end();
        }
        if (done < template.length()) {
            pieces.add(new Piece.Text(template.substring(done)));
        }
        return List.copyOf(pieces);
    }

    /** The text with its placeholders. */
    public String template() {
        return template;
    }

    /** How tightly the result holds together. */
    public int precedence() {
        return precedence;
    }

    /** The least precedence that each argument needs to go without brackets. The last repeats; none means {@link #ENCLOSED}. */
    public List<Integer> argumentPrecedence() {
        return argumentPrecedence;
    }

    /** What stands between the arguments of {@code $*}. */
    public String separator() {
        return separator;
    }

    /** The same, ready to be written. */
    public Phrase separatorPhrase() {
        return separatorPhrase;
    }

    /** The least precedence that one argument needs to go without brackets. */
    public int precedenceFor(int argument) {
        return needed[Math.min(argument, needed.length - 1)];
    }

    /** The template, split at its placeholders. */
    public List<Piece> pieces() {
        return pieces;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Spelling that
                && template.equals(that.template)
                && precedence == that.precedence
                && argumentPrecedence.equals(that.argumentPrecedence)
                && separator.equals(that.separator);
    }

    @Override
    public int hashCode() {
        return template.hashCode();
    }
}
