package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Spelling;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.Phrase;
import org.stepgrad.spi.notation.TensorFormatter;

/** Prints a formula with the document's values in place of its names. It evaluates nothing. */
final class Substitution implements FormulaPrinter.PhraseLeaves {
    // Text breaks between matrices at this width. Typeset mathematics cannot break, so it has a budget of columns.
    private static final int WIDEST_TEXT = 90;
    private static final int MOST_TYPESET_COLUMNS = 2 * TensorFormatter.ROW_LENGTH;
    // Stands in the printed formula for a value of several lines. No document holds it.
    private static final String HOLE = "\0";

    private final Typesetter typesetter;
    private final FormulaPrinter printer;
    private final List<String> blocks = new ArrayList<>();
    private List<Step.NamedPart> parts = List.of();
    private @Nullable Formula local;
    private @Nullable Tensor localValue;
    private boolean rounded;
    private int columns;
    private int tensors;
    private int highestRank;
    private boolean upright;

    Substitution(Typesetter typesetter) {
        this.typesetter = typesetter;
        this.printer = FormulaPrinter.ofPhrases(typesetter.notation(), this);
    }

    /** The formula in numbers, or null if that is too wide to read. */
    @Nullable
    Shown of(Formula formula, List<Step.NamedPart> parts, Tensor result) {
        return of(formula, parts, result, null, null);
    }

    /** A step's rule in numbers, its local derivative being one value. */
    @Nullable
    Shown ofRule(Step.Backward step) {
        return of(step.rule(), step.parts(), step.contribution(), step.local(), step.localValue());
    }

    private @Nullable Shown of(
            Formula formula,
            List<Step.NamedPart> parts,
            Tensor result,
            @Nullable Formula local,
            @Nullable Tensor localValue) {
        this.parts = parts;
        this.local = local;
        this.localValue = localValue;
        Phrase text = print(formula, false);
        if (typesetter.notation() == Notation.LATEX && multipliesMatrices(formula, result)) {
            text = print(formula, true);
        }
        if (typesetter.notation() == Notation.LATEX && columns > MOST_TYPESET_COLUMNS) {
            return null;
        }
        return new Shown(
                columns == 0 || typesetter.notation() == Notation.LATEX ? text : Phrase.of(sideBySide(text.toString())),
                typesetter.signs().equality(rounded));
    }

    private Phrase print(Formula formula, boolean upright) {
        this.upright = upright;
        rounded = false;
        columns = 0;
        tensors = 0;
        highestRank = 0;
        blocks.clear();
        return printer.phrase(Typesetter.abridged(formula), Spelling.ENCLOSED, true);
    }

    /** A product that changes the rank is not elementwise. Typeset, it is only right with its vectors as columns. */
    private boolean multipliesMatrices(Formula formula, Tensor result) {
        return tensors == 2
                && result.rank() > 0
                && result.rank() != highestRank
                && formula instanceof Formula.Application application
                && application.operator().spelling(Notation.LATEX).precedence() == Spelling.PRODUCT;
    }

    @Override
    public @Nullable Phrase phrase(Formula formula) {
        if (formula instanceof Formula.Value value) {
            Typesetter.Names names = typesetter.names(value.quantity());
            return place(names.quantity().value(), names.value());
        }
        if (formula instanceof Formula.Adjoint adjoint) {
            Typesetter.Names names = typesetter.names(adjoint.quantity());
            return place(names.adjointTensor(), names.adjointValue());
        }
        if (formula instanceof Formula.Application application) {
            return localValue != null && isLocal(application) ? place(localValue, typesetter.show(localValue)) : null;
        }
        if (formula instanceof Formula.Part part && !part.equals(Typesetter.ELLIPSIS)) {
            Tensor value = valueOf(part);
            return place(value, typesetter.show(value));
        }
        return typesetter.phrase(formula);
    }

    /** Comparing operators first spares most of the comparisons of whole trees. */
    private boolean isLocal(Formula.Application application) {
        return local instanceof Formula.Application wanted
                && wanted.operator().id().equals(application.operator().id())
                && wanted.equals(application);
    }

    private Tensor valueOf(Formula.Part part) {
        for (Step.NamedPart named : parts) {
            if (named.name().equals(part.name())) {
                return named.value();
            }
        }
        throw new Refusal(
                Refusal.INVALID_DOCUMENT,
                "A rule uses " + Refusal.quoted(part.name()) + ", which its step does not define.");
    }

    private Phrase place(Tensor tensor, Shown shown) {
        rounded |= shown.rounded();
        if (tensor.rank() == 0) {
            return shown.text();
        }
        tensors++;
        highestRank = Math.max(highestRank, tensor.rank());
        if (upright && tensor.rank() == 1 && tensor.size() <= TensorFormatter.TEXT_BUDGET) {
            columns++;
            return typesetter
                    .show(Tensor.of(
                            new int[] {tensor.size(), 1},
                            IntStream.range(0, tensor.size())
                                    .mapToDouble(tensor::get)
                                    .toArray()))
                    .text();
        }
        columns += Math.min(
                tensor.rank() > 2 ? tensor.size() / tensor.length(tensor.rank() - 2) : tensor.length(tensor.rank() - 1),
                TensorFormatter.ROW_LENGTH);
        if (typesetter.notation() == Notation.LATEX) {
            return shown.text();
        }
        // A shape after the bracket would come between a matrix and its operator.
        String block = shown.text().toString();
        blocks.add(block.substring(0, block.lastIndexOf(']') + 1));
        return Phrase.of(HOLE);
    }

    /** What clings to a matrix's closing bracket, such as {@code ᵀ} or {@code , axis=0)}, stays with it. */
    private String sideBySide(String text) {
        String[] between = text.split(HOLE, -1);
        if (between.length != blocks.size() + 1) {
            throw new Refusal(Refusal.INVALID_DOCUMENT, "A formula holds a control character.");
        }
        Block block = new Block(WIDEST_TEXT, 2);
        String lead = between[0];
        for (int i = 0; i < blocks.size(); i++) {
            String after = between[i + 1];
            int clinging = 0;
            while (clinging < after.length()
                    && (after.charAt(clinging) != ' '
                            || (clinging > 0 && clinging < after.length() - 1 && after.charAt(clinging - 1) == ','))) {
                clinging++;
            }
            block.add(lead, blocks.get(i) + after.substring(0, clinging));
            lead = after.substring(clinging);
        }
        if (!lead.isEmpty()) {
            block.add(lead, "");
        }
        return block.text("\n");
    }
}
