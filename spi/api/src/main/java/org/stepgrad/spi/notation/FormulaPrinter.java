package org.stepgrad.spi.notation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Spelling;

/**
 * Prints formula trees from the spellings that they carry, with no more brackets than are needed. LaTeX has passed
 * {@link LatexCheck} when it is returned. A printer is for one thread.
 */
public final class FormulaPrinter {
    // A template may name an argument twice, so a small tree can ask for exponentially much text.
    private static final int LONGEST = 4 << 20;
    private static final int USUAL_LENGTH = 128;
    private static final Phrase OPEN = Phrase.of("(");
    private static final Phrase CLOSE = Phrase.of(")");
    private static final Phrase LATEX_OPEN = Phrase.of("\\left(");
    private static final Phrase LATEX_CLOSE = Phrase.of("\\right)");

    /** Decides what stands for the leaves: {@link Symbols} for names, or a view's own numbers. */
    @FunctionalInterface
    public interface Leaves {
        /** The text for a leaf. For an application: null to print it by its spelling, or text that replaces it whole. */
        @Nullable
        String text(Formula formula);
    }

    /** As {@link Leaves}, for a view that keeps its names and numbers as phrases. */
    @FunctionalInterface
    public interface PhraseLeaves {
        /** See {@link Leaves#text}. */
        @Nullable
        Phrase phrase(Formula formula);
    }

    private final Notation notation;
    private final PhraseLeaves leaves;
    private final Phrase open;
    private final Phrase close;
    // Lent to one formula at a time. A leaf may print a formula of its own meanwhile, and gets another.
    private @Nullable PhraseBuilder spare;

    /** A printer for one notation. */
    public FormulaPrinter(Notation notation, Leaves leaves) {
        this(
                formula -> {
                    String text = leaves.text(formula);
                    return text == null ? null : Phrase.of(text);
                },
                notation);
    }

    private FormulaPrinter(PhraseLeaves leaves, Notation notation) {
        this.notation = notation;
        this.leaves = leaves;
        this.open = notation == Notation.LATEX ? LATEX_OPEN : OPEN;
        this.close = notation == Notation.LATEX ? LATEX_CLOSE : CLOSE;
    }

    /** A printer whose leaves are phrases already. */
    public static FormulaPrinter ofPhrases(Notation notation, PhraseLeaves leaves) {
        return new FormulaPrinter(leaves, notation);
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
        return phrase(formula, needed, leading).toString();
    }

    /** As {@link #print(Formula, int, boolean)}. */
    public Phrase phrase(Formula formula, int needed, boolean leading) {
        Phrase leaf = leaves.phrase(formula);
        Phrase printed;
        if (leaf != null) {
            printed = operand(leaf, needed, leading);
        } else {
            PhraseBuilder out = spare == null ? new PhraseBuilder(USUAL_LENGTH) : spare;
            spare = null;
            write((Formula.Application) formula, needed, leading, out);
            printed = out.take();
            spare = out;
        }
        if (notation == Notation.LATEX) {
            LatexCheck.checked(printed.toString());
        }
        return printed;
    }

    /** A printed name or number as an operand: in brackets where {@link #print(Formula, int, boolean)} would use them. */
    public Phrase operand(Phrase leaf, int needed, boolean leading) {
        return needsBrackets(precedence(leaf, needed), needed, leading)
                ? new PhraseBuilder(open.utf8.length + leaf.utf8.length + close.utf8.length)
                        .append(open)
                        .append(leaf)
                        .append(close)
                        .take()
                : leaf;
    }

    private void write(Formula.Application application, int needed, boolean leading, PhraseBuilder out) {
        Spelling spelling = application.operator().spelling(notation);
        boolean bracketed = needsBrackets(spelling.precedence(), needed, leading);
        fill(spelling, application, leading || bracketed, bracketed ? out.append(open) : out);
        if (bracketed) {
            out.append(close);
        }
    }

    /** A minus sign never follows an operator: {@code 3 · (-2)}. */
    private static boolean needsBrackets(int precedence, int needed, boolean leading) {
        return precedence < needed || (precedence == Spelling.NEGATION && !leading);
    }

    private int precedence(Phrase leaf, int needed) {
        int first = leaf.isEmpty() ? ' ' : leaf.utf8[0];
        if (first == '-') {
            return Spelling.NEGATION;
        }
        boolean hasExponent = needed == Spelling.ATOM
                && first >= '0'
                && first <= '9'
                && leaf.toString().indexOf(notation == Notation.LATEX ? '^' : 'e') > 0;
        return hasExponent ? Spelling.POWER : Spelling.ATOM;
    }

    private void fill(Spelling spelling, Formula.Application application, boolean leading, PhraseBuilder out) {
        int start = out.length();
        List<Spelling.Piece> pieces = spelling.pieces();
        for (int place = 0, count = pieces.size(); place < count; place++) {
            Spelling.Piece piece = pieces.get(place);
            boolean first = leading && place == 0;
            if (piece instanceof Spelling.Piece.Text literal) {
                out.append(literal.phrase());
            } else if (piece instanceof Spelling.Piece.Argument argument) {
                argument(argument.index(), spelling, application, first, out);
            } else if (piece instanceof Spelling.Piece.Attribute attribute) {
                String value = application.attributes().getOrDefault(attribute.name(), "");
                requireShort(out.append(Phrase.of(notation == Notation.LATEX ? Latex.code(value) : value)));
            } else {
                Phrase separator = spelling.separatorPhrase();
                for (int index = 0; index < application.arguments().size(); index++) {
                    argument(
                            index,
                            spelling,
                            application,
                            first && index == 0,
                            index == 0 ? out : out.append(separator));
                }
            }
        }
        if (out.length() == start) {
            // Otherwise a tree could cost any amount of time while the text never grows.
            throw new Refusal(
                    Refusal.INVALID_DOCUMENT,
                    "The operator " + Refusal.quoted(application.operator().id()) + " prints as nothing.");
        }
    }

    private void argument(
            int index, Spelling spelling, Formula.Application application, boolean leading, PhraseBuilder out) {
        int needed = spelling.precedenceFor(index);
        boolean first = leading || needed == Spelling.ENCLOSED;
        Formula argument = application.arguments().get(index);
        Phrase leaf = leaves.phrase(argument);
        if (leaf == null) {
            write((Formula.Application) argument, needed, first, out);
        } else if (needsBrackets(precedence(leaf, needed), needed, first)) {
            out.append(open).append(leaf).append(close);
        } else {
            out.append(leaf);
        }
        requireShort(out);
    }

    private static void requireShort(PhraseBuilder out) {
        if (out.length() > LONGEST) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "A formula prints as more than " + LONGEST + " bytes.");
        }
    }
}
