package org.stepgrad.engine.formula;

import static org.stepgrad.spi.document.Spelling.ATOM;
import static org.stepgrad.spi.document.Spelling.ENCLOSED;
import static org.stepgrad.spi.document.Spelling.NEGATION;
import static org.stepgrad.spi.document.Spelling.POWER;
import static org.stepgrad.spi.document.Spelling.PRODUCT;
import static org.stepgrad.spi.document.Spelling.SUM;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stepgrad.engine.tensor.Arithmetic;
import org.stepgrad.engine.tensor.Broadcasting;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.RealFunctions;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Operator;

/** Elementwise arithmetic on terms, with broadcasting and with nothing simplified. */
public final class Algebra {
    /** NumPy's form of a product in which a factor of 0 wins. */
    public static final String GATE = "gate(value, factor) = np.where(factor == 0, 0.0, value) * factor";

    private static final Operator ADD = Written.symbol("add", "$*", SUM, SUM).operator();
    private static final Operator SUBTRACT = Written.symbol("subtract", "$0 - $1", SUM, SUM, PRODUCT)
            .mathbook("$0 − $1")
            .operator();
    private static final Operator NEGATE =
            Written.symbol("negate", "-$0", NEGATION, POWER).mathbook("−$0").operator();
    private static final Operator DIVIDE = division("divide").operator();
    private static final Operator RATIO = division("ratio")
            .numpyCall("ratio($0, $1)", "ratio(top, bottom) = top / np.where(top == 0, 1.0, bottom)")
            .operator();
    private static final ByRank MULTIPLY = byRank("multiply", written -> written);
    private static final ByRank GATED = byRank("gate", written -> written.numpyCall("gate($0, $1)", GATE));
    private static final ByRank SCALED = byRank("scale", written -> written.numpyCall("gate($1, $0)", GATE));
    private static final Operator RAISE =
            raising("power", "$1").mathbook("$0^$1").operator();
    private static final Map<Double, Operator> SUPERSCRIPTS = IntStream.rangeClosed(-9, 9)
            .boxed()
            .collect(Collectors.toMap(
                    Integer::doubleValue,
                    n -> raising("power" + n, n.toString())
                            .mathbook((n < 0 ? "$0⁻" : "$0") + "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Math.abs(n)))
                            .operator()));

    /** A product is written · where a factor is a single number, and ⊙ between tensors. */
    private record ByRank(Operator scalar, Operator tensor) {
        Term of(Term left, Term right, DoubleBinaryOperator function) {
            return pairwise(left.rank() == 0 || right.rank() == 0 ? scalar : tensor, left, right, function);
        }
    }

    private Algebra() {}

    private static ByRank byRank(String id, UnaryOperator<Written> numpy) {
        return new ByRank(
                numpy.apply(multiplication(id).mathbook("$0 · $1").latex("$0 \\cdot $1"))
                        .operator(),
                numpy.apply(multiplication(id + "_tensors").mathbook("$0 ⊙ $1").latex("$0 \\odot $1"))
                        .operator());
    }

    private static Written multiplication(String id) {
        return Written.symbol(id, "$0 * $1", PRODUCT, PRODUCT, NEGATION);
    }

    private static Written division(String id) {
        return Written.symbol(id, "$0 / $1", PRODUCT, PRODUCT, NEGATION).in(Notation.LATEX, "\\frac{$0}{$1}", POWER);
    }

    private static Written raising(String id, String exponent) {
        return Written.symbol(id, "$0**" + exponent, POWER, ATOM)
                .in(Notation.LATEX, "{$0}^{" + exponent + "}", POWER, ATOM, ENCLOSED);
    }

    public static Term.Application pairwise(Operator operator, Term left, Term right, DoubleBinaryOperator function) {
        Shape shape = left.shape().broadcastWith(right.shape());
        return Term.apply(
                operator, shape, values -> Broadcasting.combine(values[0], values[1], shape, function), left, right);
    }

    /** Adds from left to right. */
    public static Term sum(List<Term> terms) {
        int[] additions = new int[terms.size()];
        Arrays.fill(additions, 1, additions.length, 1);
        return sum(terms, additions);
    }

    /**
     * A sum that is written flat and computed in its brackets' grouping.
     *
     * @param additions for each term, how many additions it completes: {@code a + (b + c)} is 0, 0, 2
     */
    public static Term sum(List<Term> terms, int[] additions) {
        Shape shape = Shape.SCALAR;
        for (Term term : terms) {
            shape = shape.broadcastWith(term.shape());
        }
        return Term.apply(
                        ADD,
                        shape,
                        values -> {
                            NdArray[] pending = new NdArray[values.length];
                            int top = -1;
                            for (int i = 0; i < values.length; i++) {
                                pending[++top] = values[i];
                                for (int done = 0; done < additions[i]; done++, top--) {
                                    pending[top - 1] = add(pending[top - 1], pending[top]);
                                }
                            }
                            return pending[0];
                        },
                        terms)
                .costing(terms.size() - 1);
    }

    public static NdArray add(NdArray left, NdArray right) {
        return Broadcasting.combine(left, right, left.shape().broadcastWith(right.shape()), Arithmetic.ADD);
    }

    public static Term difference(Term left, Term right) {
        return pairwise(SUBTRACT, left, right, Arithmetic.SUBTRACT);
    }

    public static Term product(Term left, Term right) {
        return MULTIPLY.of(left, right, Arithmetic.MULTIPLY);
    }

    static boolean isProduct(Term.Application application) {
        return application.operator().id().equals(MULTIPLY.scalar().id());
    }

    /** A product with a mask. Where the mask is 0 nothing passes, not even an infinity. */
    public static Term gated(Term value, Term mask) {
        return GATED.of(value, mask, Arithmetic.GATE);
    }

    /** As {@link #gated}, with the deciding factor written first. */
    public static Term scaled(Term factor, Term value) {
        return SCALED.of(factor, value, (deciding, other) -> Arithmetic.GATE.applyAsDouble(other, deciding));
    }

    public static Term quotient(Term top, Term bottom) {
        return pairwise(DIVIDE, top, bottom, Arithmetic.DIVIDE);
    }

    /** A quotient in which 0 / 0 is 0. */
    public static Term ratio(Term top, Term bottom) {
        return pairwise(RATIO, top, bottom, (left, right) -> left == 0 ? 0 : left / right);
    }

    public static Term negation(Term term) {
        return Term.apply(NEGATE, term.shape(), values -> values[0].map(value -> -value), term);
    }

    public static Term power(Term base, Term exponent) {
        Double constant = exponent.constant();
        Operator superscript = constant == null ? null : SUPERSCRIPTS.get(constant);
        if (constant == null || superscript == null) {
            return pairwise(RAISE, base, exponent, RealFunctions::power);
        }
        double power = constant;
        Term.Kernel kernel = power == 2
                ? values -> Broadcasting.combine(values[0], values[0], base.shape(), Arithmetic.MULTIPLY)
                : values -> values[0].map(value -> Math.pow(value, power));
        return Term.apply(superscript, base.shape(), kernel, base);
    }
}
