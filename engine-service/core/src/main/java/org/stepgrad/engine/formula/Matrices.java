package org.stepgrad.engine.formula;

import static org.stepgrad.spi.document.Spelling.ATOM;
import static org.stepgrad.spi.document.Spelling.NEGATION;
import static org.stepgrad.spi.document.Spelling.POWER;
import static org.stepgrad.spi.document.Spelling.PRODUCT;

import java.util.stream.IntStream;
import org.stepgrad.engine.tensor.Arithmetic;
import org.stepgrad.engine.tensor.Broadcasting;
import org.stepgrad.engine.tensor.MatrixProduct;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Operator;

/** Matrix products and transposes as terms. */
public final class Matrices {
    private static final Operator AS_TYPED = multiplication("matmul").operator();
    private static final Operator ROW_AS_TYPED = multiplication("row_matmul")
            .in(Notation.LATEX, "{$0}^{\\top} $1", PRODUCT, ATOM, NEGATION)
            .operator();
    private static final Operator SIDE_BY_SIDE =
            multiplication("side_by_side").mathbook("$0 $1").operator();
    private static final Operator OUTER = Written.call("outer", "outer($0, $1)")
            .in(Notation.MATHBOOK, "$0 $1ᵀ", PRODUCT, NEGATION, ATOM)
            .in(Notation.LATEX, "$0 \\, {$1}^{\\top}", PRODUCT, NEGATION, ATOM)
            .operator();
    private static final Operator REVERSED =
            transposition("transpose", "$0.T").numpyCall("np.transpose($0)").operator();
    private static final Operator EACH_TRANSPOSED = transposition("transpose_each", "$0.mT")
            .mathbook("$0.mT")
            .latex("{$0}^{\\top}")
            .numpyCall("np.swapaxes($0, -1, -2)")
            .defined(
                    "A.mT[…, i, j] = A[…, j, i]",
                    "A.mT[..., i, j] = A[..., j, i]",
                    "A^{\\top}_{\\dots, i, j} = A_{\\dots, j, i}")
            .operator();

    private Matrices() {}

    private static Written multiplication(String id) {
        return Written.symbol(id, "$0 @ $1", PRODUCT, PRODUCT, NEGATION).latex("$0 \\, $1");
    }

    private static Written transposition(String id, String code) {
        return Written.symbol(id, code, ATOM, ATOM)
                .in(Notation.MATHBOOK, "$0ᵀ", POWER, ATOM)
                .in(Notation.LATEX, "{$0}^{\\top}", POWER, ATOM);
    }

    /** The product as a program writes it, {@code W @ x}. */
    public static Term typedProduct(Term left, Term right) {
        return product(left.rank() == 1 ? ROW_AS_TYPED : AS_TYPED, left, right);
    }

    /** The product as a rule writes it, side by side. */
    public static Term product(Term left, Term right) {
        return product(SIDE_BY_SIDE, left, right);
    }

    private static Term product(Operator operator, Term left, Term right) {
        Shape shape = MatrixProduct.shape(left.shape(), right.shape());
        if (shape == null) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "The shapes " + left.shape() + " and " + right.shape() + " have no matrix product: "
                            + misfit(left.shape(), right.shape()));
        }
        return Term.apply(operator, shape, values -> MatrixProduct.multiply(values[0], values[1], shape), left, right)
                .costing(left.shape().length(-1));
    }

    private static String misfit(Shape left, Shape right) {
        if (left.isScalar() || right.isScalar()) {
            return "one is a single number.";
        }
        int depth = right.length(right.rank() == 1 ? -1 : -2);
        return depth == left.length(-1)
                ? "their batch axes do not broadcast."
                : "the left has " + left.length(-1) + (left.rank() == 1 ? " elements" : " columns")
                        + ", but the right has " + depth + (right.rank() == 1 ? " elements." : " rows.");
    }

    /** A column times a row. */
    public static Term outer(Term column, Term row) {
        Shape shape = column.shape().followedBy(row.shape());
        Shape upright = column.shape().followedBy(Shape.of(1));
        return Term.apply(
                OUTER,
                shape,
                values -> Broadcasting.combine(values[0].reshaped(upright), values[1], shape, Arithmetic.MULTIPLY),
                column,
                row);
    }

    /** NumPy's {@code .T}: all the axes in reverse. */
    public static Term reversed(Term term) {
        int[] order = IntStream.range(0, term.rank())
                .map(axis -> term.rank() - 1 - axis)
                .toArray();
        return Term.apply(REVERSED, term.shape().permuted(order), values -> values[0].permuted(order), term);
    }

    /** The matrix, or each matrix of a batch, transposed. */
    public static Term transposed(Term term) {
        if (term.rank() == 2) {
            return reversed(term);
        }
        Shape shape = term.shape();
        return Term.apply(
                EACH_TRANSPOSED,
                shape.with(term.rank() - 2, shape.length(-1)).with(term.rank() - 1, shape.length(-2)),
                values -> values[0].transposed(),
                term);
    }
}
