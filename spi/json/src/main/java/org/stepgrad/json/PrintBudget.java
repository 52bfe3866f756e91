package org.stepgrad.json;

import java.util.function.Consumer;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Spelling;

/**
 * Bounds the text that a document's formulas stand for. A template can name its argument twice, so a short document could
 * otherwise print as gigabytes.
 */
final class PrintBudget {
    // The engine's documents print as less than their own length, in any notation.
    private static final int CHARACTERS_PER_BYTE = 4;
    private static final int ALLOWANCE = 1 << 16;
    private static final int MOST_CHARACTERS = DocumentJson.LONGEST;

    // A leaf may be shown as its number, and any piece may get brackets.
    private static final long LEAF_LENGTH = 8;

    private long left;

    PrintBudget(int documentBytes) {
        left = Math.min(MOST_CHARACTERS, ALLOWANCE + (long) CHARACTERS_PER_BYTE * documentBytes);
    }

    /** Counts text that views repeat though the document holds it once. */
    void spend(long characters) {
        left -= within(characters);
    }

    /**
     * Counts a formula in its longest notation, and checks that its operators' templates fit their arguments.
     *
     * @param leaves is shown each leaf, to check what it refers to
     */
    void spend(Formula formula, Consumer<Formula> leaves) {
        spend(length(formula, leaves));
    }

    private long length(Formula formula, Consumer<Formula> leaves) {
        if (!(formula instanceof Formula.Application application)) {
            leaves.accept(formula);
            return LEAF_LENGTH + name(formula).length();
        }
        long[] arguments = new long[application.arguments().size()];
        long all = 0;
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = length(application.arguments().get(i), leaves);
            all = within(all + arguments[i]);
        }
        long longest = all;
        for (Notation notation : Notation.values()) {
            longest = Math.max(longest, length(application, notation, arguments, all));
        }
        return within(longest + 1);
    }

    private long length(Formula.Application application, Notation notation, long[] arguments, long all) {
        Operator operator = application.operator();
        Spelling spelling = operator.spelling(notation);
        long length = operator.definitions().getOrDefault(notation, "").length();
        for (Spelling.Piece piece : spelling.pieces()) {
            if (piece instanceof Spelling.Piece.Text text) {
                length += text.text().length();
            } else if (piece instanceof Spelling.Piece.Attribute attribute) {
                length += 1
                        + application
                                .attributes()
                                .getOrDefault(attribute.name(), "")
                                .length();
            } else if (piece instanceof Spelling.Piece.Argument argument) {
                if (argument.index() >= arguments.length) {
                    throw new Refusal(
                            Refusal.INVALID_DOCUMENT,
                            "The operator " + Refusal.quoted(operator.id()) + " is applied to " + arguments.length
                                    + " arguments, and its " + notation.id() + " spelling needs more.");
                }
                length += arguments[argument.index()];
            } else {
                length +=
                        1 + all + (long) arguments.length * spelling.separator().length();
            }
            within(length);
        }
        return notation == Notation.NUMPY ? length + operator.numpyFunctions().size() : length;
    }

    private static String name(Formula leaf) {
        if (leaf instanceof Formula.Value value) {
            return value.quantity();
        }
        if (leaf instanceof Formula.Adjoint adjoint) {
            return adjoint.quantity();
        }
        return leaf instanceof Formula.Part part ? part.name() : "";
    }

    private long within(long characters) {
        if (characters > left) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "The document's formulas and names would print as far more text than the document holds.");
        }
        return characters;
    }
}
