package org.stepgrad.spi.notation;

import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Quantity;

/** What one document's quantities, adjoints and derivatives are called, in mathbook, code or LaTeX notation. */
public final class Symbols implements FormulaPrinter.Leaves {
    private static final char MACRON = '\u0304';

    private final Computation document;
    private final Notation notation;

    /** The symbols of a document. */
    public Symbols(Computation document, Notation notation) {
        this.document = document;
        this.notation = notation;
    }

    /** The name of a quantity, a named part or the objective. */
    public String name(String id) {
        if (notation == Notation.LATEX) {
            return !id.isEmpty() && "-.0123456789[".indexOf(id.charAt(0)) >= 0 ? Latex.number(id) : Latex.name(id);
        }
        return notation == Notation.MATHBOOK && id.equals("pi") && isConstant(id) ? "π" : id;
    }

    private boolean isConstant(String id) {
        return document.indexOf(id) >= 0 && document.quantity(id).role() == Quantity.Role.CONSTANT;
    }

    /** The adjoint of a quantity: {@code n̄1} or {@code n1_bar}, or {@code adj(x)} where the user has taken that name. */
    public String adjoint(String id) {
        String usual = notation == Notation.CODE ? id + "_bar" : barred(id);
        boolean taken = document.indexOf(usual) >= 0
                || (notation != Notation.CODE && id.indexOf(MACRON) >= 0);
        if (notation == Notation.LATEX) {
            return taken ? "\\operatorname{adj}(" + name(id) + ")" : Latex.name(id, true);
        }
        return taken ? "adj(" + id + ")" : usual;
    }

    private static String barred(String id) {
        int end = 0;
        while (end < id.length() && (Character.isLetter(id.codePointAt(end)) || Character.getType(id.codePointAt(end)) == Character.NON_SPACING_MARK)) {
            end = id.offsetByCodePoints(end, 1);
        }
        return end == 0 || end == id.length() ? id + MACRON : id.substring(0, end) + MACRON + id.substring(end);
    }

    /** The derivative of one printed text by another: {@code ∂out/∂x} or {@code diff(out, x)}. */
    public String derivative(String of, String by) {
        return switch (notation) {
            case MATHBOOK -> "∂" + of + "/∂" + by;
            case LATEX -> "\\frac{\\partial " + of + "}{\\partial " + by + "}";
            case CODE, NUMPY -> "diff(" + of + ", " + by + ")";
        };
    }

    @Override
    public @Nullable String text(Formula formula) {
        if (formula instanceof Formula.Value value) {
            return name(value.quantity());
        }
        if (formula instanceof Formula.Adjoint adjoint) {
            return adjoint(adjoint.quantity());
        }
        if (formula instanceof Formula.Literal literal) {
            String text = NumberFormatter.EXACT.text(literal.value());
            return notation == Notation.LATEX ? Latex.number(text) : text;
        }
        if (formula instanceof Formula.Part part) {
            // The engine spells a Greek part by its name, which suits code and LaTeX.
            return notation == Notation.MATHBOOK ? greek(part.name()) : name(part.name());
        }
        return null;
    }

    private static String greek(String name) {
        return switch (name) {
            case "eta" -> "η";
            case "mu" -> "μ";
            case "sigma" -> "σ";
            default -> name;
        };
    }
}
