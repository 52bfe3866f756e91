package org.stepgrad.spi.document;

import java.util.List;
import java.util.Map;
import org.stepgrad.spi.Refusal;

/**
 * How an application is written. It travels in the document, so no renderer needs to know an operation.
 *
 * @param id unique within a document, and of no meaning to a renderer
 * @param definitions for an operator that a reader may not know, its index formula in each notation but NumPy; otherwise empty
 * @param numpyFunctions what a script must define before it uses the NumPy spelling, in order
 */
public record Operator(
        String id,
        Map<Notation, Spelling> spellings,
        Map<Notation, String> definitions,
        List<NumpyFunction> numpyFunctions) {
    /** A Python function whose body is the one expression that it returns. */
    public record NumpyFunction(String name, List<String> parameters, String body) {}

    /** For the engine and document readers. */
    public Operator {
        spellings = new ByNotation<>(spellings);
        definitions = new ByNotation<>(definitions);
    }

    /** The spelling in a notation. Every operator has all four. */
    public Spelling spelling(Notation notation) {
        Spelling spelling = spellings.get(notation);
        if (spelling == null) {
            throw new Refusal(
                    Refusal.INVALID_DOCUMENT,
                    "The operator " + Refusal.quoted(id) + " has no " + notation.id() + " spelling.");
        }
        return spelling;
    }
}
