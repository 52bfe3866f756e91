package org.stepgrad.engine.formula;

import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import org.stepgrad.engine.tensor.Arithmetic;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Spelling;

/** A comparison as a mask: 1 where it holds and 0 elsewhere. */
public enum Comparison {
    LESS("<", "<", "<", (a, b) -> a < b ? 1 : 0),
    LESS_EQUAL("≤", "<=", "\\le", (a, b) -> a <= b ? 1 : 0),
    GREATER(">", ">", ">", Arithmetic.GREATER),
    GREATER_EQUAL("≥", ">=", "\\ge", (a, b) -> a >= b ? 1 : 0),
    EQUAL("=", "==", "=", (a, b) -> a == b ? 1 : 0),
    NOT_EQUAL("≠", "!=", "\\ne", (a, b) -> a != b ? 1 : 0);

    private final String code;

    @SuppressWarnings("ImmutableEnumChecker") // Built from unmodifiable parts.
    private final Operator operator;

    @SuppressWarnings("ImmutableEnumChecker") // A pure function.
    private final DoubleBinaryOperator function;

    Comparison(String mathbook, String code, String latex, DoubleBinaryOperator function) {
        this.code = code;
        this.function = function;
        this.operator = Written.symbol(id(), "($0 " + code + " $1)", Spelling.ATOM)
                .mathbook("𝟙($0 " + mathbook + " $1)")
                .latex("\\mathbf{1}\\!\\left($0 " + latex + " $1\\right)")
                .numpy("np.where($0 " + code + " $1, 1.0, 0.0)")
                .defined(
                        "𝟙(condition) is 1 where the condition holds, else 0",
                        "(condition) is 1 where the condition holds, else 0",
                        "\\mathbf{1}(\\text{condition}) \\text{ is } 1 \\text{ where the condition holds, else } 0")
                .operator();
    }

    /** NumPy's name for it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Python's symbol for it. */
    public String code() {
        return code;
    }

    public Term of(Term left, Term right) {
        return Algebra.pairwise(operator, left, right, function);
    }
}
