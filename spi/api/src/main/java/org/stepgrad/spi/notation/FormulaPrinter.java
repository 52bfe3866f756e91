package org.stepgrad.spi.notation;

import java.util.function.Consumer;
import org.stepgrad.spi.document.Formula;
import java.util.List;
import org.stepgrad.spi.document.Notation;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import org.stepgrad.spi.document.Spelling;

/** Prints formula trees from the spellings that they carry, with no more brackets than are needed. */
public final class FormulaPrinter {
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
        StringBuilder text = new StringBuilder(48);
        print(formula, text::append);
        return text.toString();
    }

    /** Sends the formula piece by piece. A leaf's text is one piece, so a caller can set matrices side by side. */
    public void print(Formula formula, Consumer<String> out) {
        print(formula, Spelling.ENCLOSED, true, out);
    }

    private void print(Formula formula, int needed, boolean leading, Consumer<String> out) {
        String leaf = leaves.text(formula);
        if (leaf == null && formula instanceof Formula.Application application) {
            Spelling spelling = application.operator().spelling(notation);
            boolean bracketed = needsBrackets(spelling.precedence(), needed, leading);
            if (bracketed) {
                out.accept(open);
            }
            fill(spelling, application, leading || bracketed, out);
            if (bracketed) {
                out.accept(close);
            }
        } else if (needsBrackets(precedence(Objects.requireNonNull(leaf), needed), needed, leading)) {
            out.accept(open);
            out.accept(leaf);
            out.accept(close);
        } else {
            out.accept(leaf);
        }
    }

    /** A minus sign never follows an operator: {@code 3 · (-2)}. */
    private static boolean needsBrackets(int precedence, int needed, boolean leading) {
        return precedence < needed || (precedence == Spelling.NEGATION && !leading);
    }

    private static int precedence(String leaf, int needed) {
        char first = leaf.isEmpty() ? ' ' : leaf.charAt(0);
        if (first == '-') {
            return Spelling.NEGATION;
        }
        boolean hasExponent = needed == Spelling.ATOM && Character.isDigit(first) && leaf.indexOf('e') > 0;
        return hasExponent ? Spelling.POWER : Spelling.ATOM;
    }

    private void fill(Spelling spelling, Formula.Application application, boolean leading, Consumer<String> out) {
        List<Formula> arguments = application.arguments();
        List<Spelling.Piece> pieces = spelling.pieces();
        for (int i = 0; i < pieces.size(); i++) {
            Spelling.Piece piece = pieces.get(i);
            if (piece instanceof Spelling.Piece.Text text) {
                out.accept(text.text());
            } else if (piece instanceof Spelling.Piece.Argument argument) {
                argument(spelling, arguments, argument.index(), leading && i == 0, out);
            } else if (piece instanceof Spelling.Piece.Attribute attribute) {
                String value = application.attributes().getOrDefault(attribute.name(), "");
                out.accept(notation == Notation.LATEX ? Latex.code(value) : value);
            } else {
                for (int index = 0; index < arguments.size(); index++) {
                    if (index > 0) {
                        out.accept(spelling.separator());
                    }
                    argument(spelling, arguments, index, leading && i == 0 && index == 0, out);
                }
            }
        }
    }

    private void argument(Spelling spelling, List<Formula> arguments, int index, boolean leading, Consumer<String> out) {
        List<Integer> precedences = spelling.argumentPrecedence();
        int needed = precedences.isEmpty() ? Spelling.ENCLOSED : precedences.get(Math.min(index, precedences.size() - 1));
        print(arguments.get(index), needed, leading || needed == Spelling.ENCLOSED, out);
    }
}
