package org.stepgrad.spi.notation;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Spelling;

/**
 * Prints formula trees from the spellings that they carry, with no more brackets than are needed. LaTeX has passed
 * {@link LatexCheck} when it is returned.
 */
public final class FormulaPrinter {
    // A template may name an argument twice, so a small tree can ask for exponentially much text.
    private static final int LONGEST = 4 << 20;

    /** Decides what stands for the leaves: {@link Symbols} for names, or a view's own numbers. */
    @FunctionalInterface
    public interface Leaves {
        /** The text for a leaf. For an application: null to print it by its spelling, or text that replaces it whole. */
        @Nullable
        String text(Formula formula);
    }

    private final Notation notation;
    private final Leaves leaves;
    private final String open;
    private final String close;

    /** A printer for one notation. */
    public FormulaPrinter(Notation notation, Leaves leaves) {
        this.notation = notation;
        this.leaves = leaves;
        this.open = notation == Notation.LATEX ? "\\left(" : "(";
        this.close = notation == Notation.LATEX ? "\\right)" : ")";
    }

    /** The formula as one string. */
    public String print(Formula formula) {
        return print(formula, Spelling.ENCLOSED, true);
    }

    /**
     * The formula as an operand of something that the caller writes.
     *
     * @param needed the least precedence that goes without brackets, such as {@link Spelling#PRODUCT}
     * @param leading whether it comes first, where a minus sign needs no brackets
     */
    public String print(Formula formula, int needed, boolean leading) {
        String printed;
        if (formula instanceof Formula.Application) {
            StringBuilder text = new StringBuilder(24);
            append(formula, needed, leading, text);
            printed = text.toString();
        } else {
            printed = operand(Objects.requireNonNull(leaves.text(formula)), needed, leading);
        }
        return notation == Notation.LATEX ? LatexCheck.checked(printed) : printed;
    }

    /** A printed name or number as an operand: in brackets where {@link #print(Formula, int, boolean)} would use them. */
    public String operand(String leaf, int needed, boolean leading) {
        return needsBrackets(precedence(leaf, needed), needed, leading) ? open + leaf + close : leaf;
    }

    private void append(Formula formula, int needed, boolean leading, StringBuilder text) {
        if (text.length() > LONGEST) {
            throw tooLong();
        }
        String leaf = leaves.text(formula);
        if (leaf == null && formula instanceof Formula.Application application) {
            Spelling spelling = application.operator().spelling(notation);
            if (needsBrackets(spelling.precedence(), needed, leading)) {
                fill(spelling, application, true, text.append(open));
                text.append(close);
            } else {
                fill(spelling, application, leading, text);
            }
        } else {
            text.append(operand(Objects.requireNonNull(leaf), needed, leading));
        }
    }

    /** A minus sign never follows an operator: {@code 3 · (-2)}. */
    private static boolean needsBrackets(int precedence, int needed, boolean leading) {
        return precedence < needed || (precedence == Spelling.NEGATION && !leading);
    }

    private int precedence(String leaf, int needed) {
        char first = leaf.isEmpty() ? ' ' : leaf.charAt(0);
        if (first == '-') {
            return Spelling.NEGATION;
        }
        boolean hasExponent = needed == Spelling.ATOM
                && Character.isDigit(first)
                && leaf.indexOf(notation == Notation.LATEX ? '^' : 'e') > 0;
        return hasExponent ? Spelling.POWER : Spelling.ATOM;
    }

    private void fill(Spelling spelling, Formula.Application application, boolean leading, StringBuilder text) {
        List<Formula> arguments = application.arguments();
        List<Spelling.Piece> pieces = spelling.pieces();
        int start = text.length();
        for (int i = 0, count = pieces.size(); i < count; i++) {
            Spelling.Piece piece = pieces.get(i);
            if (piece instanceof Spelling.Piece.Text literal) {
                text.append(literal.text());
            } else if (piece instanceof Spelling.Piece.Argument argument) {
                argument(spelling, arguments, argument.index(), leading && i == 0, text);
            } else if (piece instanceof Spelling.Piece.Attribute attribute) {
                String value = application.attributes().getOrDefault(attribute.name(), "");
                text.append(notation == Notation.LATEX ? Latex.code(value) : value);
            } else {
                for (int index = 0; index < arguments.size(); index++) {
                    if (index > 0) {
                        text.append(spelling.separator());
                    }
                    argument(spelling, arguments, index, leading && i == 0 && index == 0, text);
                }
            }
            if (text.length() > LONGEST) {
                throw tooLong();
            }
        }
        if (text.length() == start) {
            // Otherwise a tree could cost any amount of time while the text never grows.
            throw new Refusal(
                    Refusal.INVALID_DOCUMENT,
                    "The operator " + Refusal.quoted(application.operator().id()) + " prints as nothing.");
        }
    }

    private static Refusal tooLong() {
        return new Refusal(Refusal.LIMIT_EXCEEDED, "A formula prints as more than " + LONGEST + " characters.");
    }

    private void argument(Spelling spelling, List<Formula> arguments, int index, boolean leading, StringBuilder text) {
        List<Integer> precedences = spelling.argumentPrecedence();
        int needed =
                precedences.isEmpty() ? Spelling.ENCLOSED : precedences.get(Math.min(index, precedences.size() - 1));
        append(arguments.get(index), needed, leading || needed == Spelling.ENCLOSED, text);
    }
}
