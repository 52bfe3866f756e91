package org.stepgrad.spi.notation;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;

/** What one document's quantities, adjoints and derivatives are called, in mathbook, code or LaTeX notation. */
public final class Symbols implements FormulaPrinter.Leaves {
    private static final char MACRON = '\u0304';
    private static final Phrase BAR = Phrase.of(String.valueOf(MACRON));
    private static final Phrase[] MATHBOOK_DERIVATIVE = around("∂", "/∂", "");
    private static final Phrase[] LATEX_DERIVATIVE = around("\\frac{\\partial ", "}{\\partial ", "}");
    private static final Phrase[] CODE_DERIVATIVE = around("diff(", ", ", ")");

    private final Computation document;
    private final Notation notation;
    // The LaTeX of every quantity's name, and back. Empty in the other notations.
    private final Map<String, String> typeset = new HashMap<>();
    private final Map<String, String> owners = new HashMap<>();
    private final PhraseBuilder joined = new PhraseBuilder(32);
    private @Nullable Set<String> barredNames;

    /** The symbols of a document. */
    public Symbols(Computation document, Notation notation) {
        this.document = document;
        this.notation = notation;
        if (notation == Notation.LATEX) {
            for (Quantity quantity : document.quantities()) {
                String name = latex(quantity.id());
                typeset.put(quantity.id(), name);
                owners.put(name, quantity.id());
            }
        }
    }

    /** The name of a quantity, a named part or the objective. */
    public String name(String id) {
        if (notation == Notation.LATEX) {
            return typeset.containsKey(id) ? typeset.get(id) : latex(id);
        }
        return notation == Notation.MATHBOOK && id.equals("pi") && isConstant(id) ? "π" : id;
    }

    private String latex(String id) {
        if (!id.isEmpty() && "-.0123456789[".indexOf(id.charAt(0)) >= 0) {
            return Latex.number(id);
        }
        // c2 and c_2, or θ and theta, are different quantities and must look it.
        String usual = Latex.name(id);
        return owners.containsKey(usual) ? Latex.verbatim(id) : usual;
    }

    private boolean isConstant(String id) {
        return document.indexOf(id) >= 0 && document.quantity(id).role() == Quantity.Role.CONSTANT;
    }

    /** The adjoint of a quantity: {@code n̄1} or {@code n1_bar}, or {@code adj(x)} where the user has taken that name. */
    public String adjoint(String id) {
        if (notation == Notation.CODE) {
            String usual = id + "_bar";
            return document.indexOf(usual) >= 0 ? "adj(" + id + ")" : usual;
        }
        boolean taken = looksBarred(id);
        if (notation == Notation.LATEX) {
            if (taken) {
                return "\\operatorname{adj}(" + name(id) + ")";
            }
            return name(id).startsWith("\\mathtt") ? "\\overline{" + name(id) + "}" : Latex.name(id, true);
        }
        return taken ? "adj(" + id + ")" : barred(id).toString();
    }

    /** The same, ready to be written. */
    public Phrase adjointPhrase(String id) {
        return notation == Notation.MATHBOOK && !looksBarred(id) ? barred(id) : Phrase.of(adjoint(id));
    }

    /** Whether the name, or another that its adjoint would look like, has a bar already. A letter may come with one, as ȳ does. */
    private boolean looksBarred(String id) {
        if (barredNames == null) {
            barredNames = new HashSet<>();
            for (Quantity quantity : document.quantities()) {
                if (hasBar(quantity.id())) {
                    barredNames.add(quantity.id());
                    barredNames.add(Normalizer.normalize(
                            decomposed(quantity.id()).replace(String.valueOf(MACRON), ""), Normalizer.Form.NFC));
                }
            }
        }
        return barredNames.contains(id);
    }

    private static boolean hasBar(String id) {
        for (int i = 0; i < id.length(); i++) {
            if (id.charAt(i) > 0xFF) {
                return decomposed(id).indexOf(MACRON) >= 0;
            }
        }
        return false;
    }

    private static String decomposed(String id) {
        return Normalizer.normalize(id, Normalizer.Form.NFD);
    }

    private static Phrase barred(String id) {
        int end = 0;
        while (end < id.length()
                && (Character.isLetter(id.codePointAt(end))
                        || Character.getType(id.codePointAt(end)) == Character.NON_SPACING_MARK)) {
            end = end + Character.charCount(id.codePointAt(end));
        }
        Phrase name = Phrase.of(id);
        return end == 0 || end == id.length()
                ? name.followedBy(BAR)
                : name.with(name.utf8.length == id.length() ? end : Phrase.of(id.substring(0, end)).utf8.length, BAR);
    }

    /** The derivative of one printed text by another: {@code ∂out/∂x} or {@code diff(out, x)}. */
    public String derivative(String of, String by) {
        return derivative(Phrase.of(of), Phrase.of(by)).toString();
    }

    /** The same, of phrases. */
    public Phrase derivative(Phrase of, Phrase by) {
        Phrase[] around = notation == Notation.MATHBOOK
                ? MATHBOOK_DERIVATIVE
                : notation == Notation.LATEX ? LATEX_DERIVATIVE : CODE_DERIVATIVE;
        return joined.append(around[0])
                .append(of)
                .append(around[1])
                .append(by)
                .append(around[2])
                .take();
    }

    private static Phrase[] around(String before, String between, String after) {
        return new Phrase[] {Phrase.of(before), Phrase.of(between), Phrase.of(after)};
    }

    /** The sign between two equal things: {@code =}, or {@code ≈} if a number on either side is shown rounded. */
    public String equality(boolean rounded) {
        return rounded ? approximately(notation) : "=";
    }

    /** A notation's {@code ≈}. */
    public static String approximately(Notation notation) {
        return switch (notation) {
            case MATHBOOK -> "≈";
            case LATEX -> "\\approx";
            case CODE, NUMPY -> "~=";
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
            String greek = greek(part.name());
            return notation == Notation.MATHBOOK && document.indexOf(greek) < 0 ? greek : name(part.name());
        }
        return null;
    }

    /** The letter that mathbook notation shows for a named part such as eta; any other name as it is. */
    public static String greek(String name) {
        return switch (name) {
            case "eta" -> "η";
            case "mu" -> "μ";
            case "sigma" -> "σ";
            default -> name;
        };
    }
}
