package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Spelling;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.LatexCheck;
import org.stepgrad.spi.notation.Phrase;
import org.stepgrad.spi.notation.Symbols;
import org.stepgrad.spi.notation.TensorFormatter;

/** The names, values and formulas of one trace in its notation. Each quantity is formatted once. */
final class Typesetter implements FormulaPrinter.PhraseLeaves {
    /** Stands for the middle of a long list of arguments. */
    static final Formula.Part ELLIPSIS = new Formula.Part("");

    // A prime, since the low bits of a short number are all zero.
    private static final int RECENT = 31;
    // A step mentions its few quantities again and again.
    private static final int RECENT_NAMES = 64;
    private static final int MOST_ARGUMENTS = 16;
    // A template can name its first ten arguments one by one.
    private static final int LEADING_ARGUMENTS = 10;
    private static final Phrase[] USUAL_LITERALS = {Phrase.of("-1"), Phrase.of("0"), Phrase.of("1"), Phrase.of("2")};
    private static final Caption DEFINITION = Caption.of("Definition");
    private static final Caption WHERE = Caption.of("Where");

    private final Computation document;
    private final Notation notation;
    private final boolean numbers;
    private final Symbols symbols;
    private final TensorFormatter tensors;
    private final FormulaPrinter printer;
    private final Substitution substitution;
    private final Signs signs;
    // By the index of the quantity.
    private final @Nullable Names[] names;
    private final Set<String> defined = new HashSet<>();
    private final @Nullable Names[] recentNames = new Names[RECENT_NAMES];
    private final @Nullable Shown[] recent = new Shown[RECENT];
    private final double[] recentNumbers = new double[RECENT];
    private Phrase objective;

    /** How one quantity is written. */
    final class Names {
        private final Quantity quantity;
        private final Phrase name;
        private @Nullable Phrase adjoint;
        private @Nullable Phrase derivative;
        private @Nullable Shown value;
        private @Nullable Shown adjointValue;

        private Names(Quantity quantity) {
            this.quantity = quantity;
            this.name = Phrase.of(symbols.name(quantity.id()));
        }

        Quantity quantity() {
            return quantity;
        }

        Phrase name() {
            return name;
        }

        Phrase adjoint() {
            if (adjoint == null) {
                adjoint = symbols.adjointPhrase(quantity.id());
            }
            return adjoint;
        }

        /** What the adjoint means: {@code ∂out/∂x}. */
        Phrase derivative() {
            if (derivative == null) {
                derivative = symbols.derivative(objective, name);
            }
            return derivative;
        }

        Shown value() {
            if (value == null) {
                value = show(quantity.value());
            }
            return value;
        }

        Tensor adjointTensor() {
            Tensor tensor = quantity.adjoint();
            if (tensor == null) {
                throw new Refusal(
                        Refusal.INVALID_DOCUMENT,
                        "A step needs the adjoint of " + Refusal.quoted(quantity.id()) + ", which has none.");
            }
            return tensor;
        }

        Shown adjointValue() {
            if (adjointValue == null) {
                adjointValue = show(adjointTensor());
            }
            return adjointValue;
        }
    }

    Typesetter(Computation document, Notation notation, int precision, boolean numbers) {
        this.document = document;
        this.notation = notation;
        this.numbers = numbers;
        this.symbols = new Symbols(document, notation);
        this.tensors = new TensorFormatter(notation, precision, TensorFormatter.TEXT_BUDGET);
        this.names = new Names[document.quantities().size()];
        this.signs = Signs.of(notation);
        this.objective = Phrase.of(symbols.name(document.output()));
        this.printer = FormulaPrinter.ofPhrases(notation, this);
        this.substitution = new Substitution(this);
    }

    Notation notation() {
        return notation;
    }

    /** Whether values are shown, or the rules alone. */
    boolean numbers() {
        return numbers;
    }

    Signs signs() {
        return signs;
    }

    Symbols symbols() {
        return symbols;
    }

    FormulaPrinter printer() {
        return printer;
    }

    Substitution substitution() {
        return substitution;
    }

    /** Names what every adjoint is a derivative of. */
    void differentiate(String objective) {
        this.objective = Phrase.of(symbols.name(objective));
    }

    Names names(String id) {
        int slot = id.hashCode() & (RECENT_NAMES - 1);
        Names known = recentNames[slot];
        if (known == null || !known.quantity.id().equals(id)) {
            known = find(id);
            recentNames[slot] = known;
        }
        return known;
    }

    private Names find(String id) {
        int index = document.indexOf(id);
        Names known = index < 0 ? null : names[index];
        if (known == null) {
            known = new Names(document.quantity(id));
            names[index] = known;
        }
        return known;
    }

    Shown show(Tensor tensor) {
        if (tensor.rank() > 0) {
            return formatted(tensor);
        }
        // A number is often shown again at once: a local derivative in its rule, a contribution as an adjoint.
        double number = tensor.get(0);
        int slot = (Double.hashCode(number) & Integer.MAX_VALUE) % RECENT;
        Shown shown = recent[slot];
        if (shown == null || recentNumbers[slot] != number) {
            shown = formatted(tensor);
            recent[slot] = shown;
            recentNumbers[slot] = number;
        }
        return shown;
    }

    private Shown formatted(Tensor tensor) {
        return new Shown(Phrase.of(tensors.text(tensor)), signs.equality(tensors.rounds(tensor)));
    }

    Phrase formula(Formula formula) {
        return printer.phrase(abridged(formula), Spelling.ENCLOSED, true);
    }

    /** Leaves out the middle of a long sum or list, whose operands all have lines of their own. */
    static Formula abridged(Formula formula) {
        if (!(formula instanceof Formula.Application application)
                || application.arguments().size() <= MOST_ARGUMENTS) {
            return formula;
        }
        List<Formula> arguments = new ArrayList<>(application.arguments().subList(0, LEADING_ARGUMENTS));
        arguments.add(ELLIPSIS);
        arguments.add(application.arguments().get(application.arguments().size() - 1));
        return new Formula.Application(application.operator(), arguments, application.attributes());
    }

    /** Adds a line for each named part: its name, its formula and its value. */
    void addParts(List<Step.NamedPart> parts, Entry entry) {
        for (int i = 0; i < parts.size(); i++) {
            Step.NamedPart part = parts.get(i);
            Line line = entry.line(i == 0 ? WHERE : Caption.NONE)
                    .of(formula(new Formula.Part(part.name())))
                    .equalTo(formula(part.formula()));
            if (numbers && !(part.formula() instanceof Formula.Literal)) {
                line.equalTo(show(part.value()));
            }
        }
        for (int i = 0; i < parts.size(); i++) {
            addDefinitions(parts.get(i).formula(), entry);
        }
    }

    /** Adds the index formula of each operator that the trace has not yet defined. */
    void addDefinitions(Formula formula, Entry entry) {
        if (formula instanceof Formula.Application application) {
            String definition = application.operator().definitions().get(notation);
            if (definition != null && defined.add(definition)) {
                entry.line(DEFINITION)
                        .of(Phrase.of(notation == Notation.LATEX ? LatexCheck.checked(definition) : definition));
            }
            List<Formula> arguments = application.arguments();
            for (int i = 0; i < arguments.size(); i++) {
                addDefinitions(arguments.get(i), entry);
            }
        }
    }

    @Override
    public @Nullable Phrase phrase(Formula formula) {
        if (formula instanceof Formula.Application) {
            return null;
        }
        if (formula instanceof Formula.Value value) {
            return names(value.quantity()).name();
        }
        if (formula instanceof Formula.Adjoint adjoint) {
            return names(adjoint.quantity()).adjoint();
        }
        if (formula instanceof Formula.Literal literal) {
            return literal(literal);
        }
        return Phrase.of(
                formula instanceof Formula.Part part && part.equals(ELLIPSIS)
                        ? signs.ellipsis()
                        : Objects.requireNonNull(symbols.text(formula)));
    }

    private Phrase literal(Formula.Literal literal) {
        int place = (int) literal.value() + 1;
        return place >= 0 && place < USUAL_LITERALS.length && literal.value() == place - 1
                ? USUAL_LITERALS[place]
                : Phrase.of(Objects.requireNonNull(symbols.text(literal)));
    }
}
