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
        String printed = text(formula, needed, leading);
        return notation == Notation.LATEX ? LatexCheck.checked(printed) : printed;
    }

    /** A printed name or number as an operand: in brackets where {@link #print(Formula, int, boolean)} would use them. */
    public String operand(String leaf, int needed, boolean leading) {
        return needsBrackets(precedence(leaf, needed), needed, leading) ? open + leaf + close : leaf;
    }

    private String text(Formula formula, int needed, boolean leading) {
        String leaf = leaves.text(formula);
        if (leaf != null || !(formula instanceof Formula.Application application)) {
            return operand(Objects.requireNonNull(leaf), needed, leading);
        }
        Spelling spelling = application.operator().spelling(notation);
        boolean bracketed = needsBrackets(spelling.precedence(), needed, leading);
        String text = fill(spelling, application, leading || bracketed);
        if (text.isEmpty()) {
            // Otherwise a tree could cost any amount of time while the text never grows.
            throw new Refusal(
                    Refusal.INVALID_DOCUMENT,
                    "The operator " + Refusal.quoted(application.operator().id()) + " prints as nothing.");
        }
        requireShort(text.length());
        return bracketed ? open + text + close : text;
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

    private String fill(Spelling spelling, Formula.Application application, boolean leading) {
        int count = spelling.pieces().size();
        if (count == 0) {
            return "";
        }
        // Nearly every template has two or three pieces, and joining those at once is much faster than a builder.
        String text = piece(0, spelling, application, leading);
        if (count == 3) {
            return text + piece(1, spelling, application, false) + piece(2, spelling, application, false);
        }
        if (count <= 2) {
            return count == 1 ? text : text + piece(1, spelling, application, false);
        }
        StringBuilder joined = new StringBuilder(text);
        for (int i = 1; i < count; i++) {
            requireShort(joined.append(piece(i, spelling, application, false)).length());
        }
        return joined.toString();
    }

    private String piece(int place, Spelling spelling, Formula.Application application, boolean leading) {
        Spelling.Piece piece = spelling.pieces().get(place);
        if (piece instanceof Spelling.Piece.Text literal) {
            return literal.text();
        }
        if (piece instanceof Spelling.Piece.Argument argument) {
            return argument(argument.index(), spelling, application, leading);
        }
        if (piece instanceof Spelling.Piece.Attribute attribute) {
            String value = application.attributes().getOrDefault(attribute.name(), "");
            return notation == Notation.LATEX ? Latex.code(value) : value;
        }
        StringBuilder all = new StringBuilder(32);
        for (int index = 0; index < application.arguments().size(); index++) {
            all.append(index == 0 ? "" : spelling.separator());
            requireShort(all.append(argument(index, spelling, application, leading && index == 0))
                    .length());
        }
        return all.toString();
    }

    private String argument(int index, Spelling spelling, Formula.Application application, boolean leading) {
        List<Integer> precedences = spelling.argumentPrecedence();
        int needed =
                precedences.isEmpty() ? Spelling.ENCLOSED : precedences.get(Math.min(index, precedences.size() - 1));
        return text(application.arguments().get(index), needed, leading || needed == Spelling.ENCLOSED);
    }

    private static void requireShort(int length) {
        if (length > LONGEST) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "A formula prints as more than " + LONGEST + " characters.");
        }
    }
}
