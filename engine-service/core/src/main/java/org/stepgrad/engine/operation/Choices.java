package org.stepgrad.engine.operation;

import static org.stepgrad.engine.formula.Comparison.EQUAL;
import static org.stepgrad.engine.formula.Comparison.GREATER;
import static org.stepgrad.engine.formula.Comparison.GREATER_EQUAL;
import static org.stepgrad.engine.formula.Comparison.LESS;
import static org.stepgrad.engine.formula.Comparison.LESS_EQUAL;
import static org.stepgrad.engine.formula.Comparison.NOT_EQUAL;
import static org.stepgrad.engine.formula.Term.TWO;
import static org.stepgrad.engine.formula.Term.ZERO;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Comparison;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.Arithmetic;
import org.stepgrad.engine.tensor.Broadcasting;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.document.Operator;

/** Elementwise operations that pick one of several values. */
final class Choices {
    private static final Operator MAXIMUM = Written.call("maximum", "max($0, $1)")
            .code("maximum($0, $1)")
            .numpy("np.maximum($0, $1)")
            .operator();
    private static final Operator MINIMUM = Written.call("minimum", "min($0, $1)")
            .code("minimum($0, $1)")
            .numpy("np.minimum($0, $1)")
            .operator();
    private static final Operator RELU =
            Written.call("relu", "relu($0)").numpy("np.maximum($0, 0.0)").operator();
    private static final Operator LEAKY_RELU = Written.call("leaky_relu", "leaky_relu($0, $1)")
            .numpy("np.where($0 > 0, $0, $1 * $0)")
            .operator();
    private static final Operator CLIP =
            Written.call("clip", "clip($0, $1, $2)").operator();
    private static final Operator WHERE =
            Written.call("where", "where($0, $1, $2)").operator();
    private static final NdArray NOTHING = NdArray.scalar(0);

    static final List<Definition> ALL = Stream.concat(
                    Stream.of(
                            Definition.ofTensors("relu(x)", "ReLU", x -> relu(x.get(0)))
                                    .withConvention("At 0 the slope is taken as 0.")
                                    .withExample("relu(x)", "x=[-1, 0.5, 2]"),
                            new Definition(
                                            "leaky_relu(x, slope=0.01)",
                                            "Leaky ReLU",
                                            call -> leakyRelu(call.tensor("x"), call.tensor("slope")))
                                    .withConvention("At 0 the slope of the negative side is taken.")
                                    .withExample("leaky_relu(x)", "x=[-1, 0.5, 2]"),
                            extreme("maximum", "Maximum", MAXIMUM, Arithmetic.MAXIMUM, GREATER),
                            extreme("minimum", "Minimum", MINIMUM, Math::min, LESS),
                            new Definition("clip(x, lo=None, hi=None)", "Clip", Choices::clip)
                                    .alsoCalled("clamp")
                                    .broadcasting()
                                    .withConvention("At a bound the slope is taken as 1.")
                                    .withExample("clip(x, lo, hi)", "x=[-1, 0.5, 2], lo=0, hi=1"),
                            new Definition(
                                            "where(condition, a, b)",
                                            "Choose",
                                            call -> where(call.tensor("condition"), call.tensor("a"), call.tensor("b")))
                                    .broadcasting()
                                    .withExample("where([1, 0, 1], a, b)", "a=[1, 2, 3], b=[4, 5, 6]")),
                    Arrays.stream(Comparison.values()).map(Choices::comparison))
            .toList();

    private Choices() {}

    private static Operation relu(Term x) {
        Term forward = Term.apply(
                RELU, x.shape(), values -> Broadcasting.combine(values[0], NOTHING, x.shape(), Arithmetic.MAXIMUM), x);
        return Operation.elementwise(forward, List.of(x), (site, occurrence) -> GREATER.of(x, ZERO))
                .gating()
                .kinkedWhere(site -> EQUAL.of(x, ZERO));
    }

    private static Operation leakyRelu(Term x, Term slope) {
        return Operation.elementwise(
                        Algebra.pairwise(LEAKY_RELU, x, slope, (value, factor) -> value > 0 ? value : factor * value),
                        List.of(x, slope),
                        (site, occurrence) -> occurrence == 0
                                ? GREATER.of(x, ZERO).plus(slope.times(LESS_EQUAL.of(x, ZERO)))
                                : Algebra.pairwise(MINIMUM, x, ZERO, Math::min))
                .kinkedWhere(site -> EQUAL.of(x, ZERO));
    }

    private static Definition extreme(
            String name, String title, Operator operator, DoubleBinaryOperator function, Comparison wins) {
        return Definition.ofTensors(name + "(a, b)", title, both -> {
                    Term tie = EQUAL.of(both.get(0), both.get(1));
                    return Operation.elementwise(
                                    Algebra.pairwise(operator, both.get(0), both.get(1), function),
                                    both,
                                    (site, occurrence) -> wins.of(both.get(occurrence), both.get(1 - occurrence))
                                            .plus(tie.over(TWO)))
                            .gating()
                            .kinkedWhere(site -> tie);
                })
                .broadcasting()
                .withConvention("A tie is split evenly.")
                .withExample(name + "(a, b)", "a=2, b=-1");
    }

    private static Operation clip(Arguments call) {
        Term x = call.tensor("x");
        Term low = call.has("lo") ? call.tensor("lo") : Term.number(Double.NEGATIVE_INFINITY);
        Term high = call.has("hi") ? call.tensor("hi") : Term.number(Double.POSITIVE_INFINITY);
        boolean hasLow = call.has("lo");
        Term forward = ternary(CLIP, x, low, high, (value, least, most) -> Math.min(Math.max(value, least), most));
        return Operation.elementwise(forward, hasLow ? List.of(x, low, high) : List.of(x, high), (site, occurrence) -> {
                    if (occurrence == 0) {
                        return GREATER_EQUAL.of(x, low).times(LESS_EQUAL.of(x, high));
                    }
                    return occurrence == 1 && hasLow
                            ? LESS.of(x, low).times(LESS_EQUAL.of(low, high))
                            : GREATER.of(Algebra.pairwise(MAXIMUM, x, low, Arithmetic.MAXIMUM), high);
                })
                .gating()
                .kinkedWhere(site -> EQUAL.of(x, low).plus(EQUAL.of(x, high)));
    }

    private static Operation where(Term condition, Term a, Term b) {
        return Operation.elementwise(
                        ternary(WHERE, condition, a, b, (test, first, second) -> test != 0 ? first : second),
                        List.of(condition, a, b),
                        (site, occurrence) ->
                                occurrence == 0 ? null : (occurrence == 1 ? NOT_EQUAL : EQUAL).of(condition, ZERO))
                .gating();
    }

    private static Definition comparison(Comparison comparison) {
        String typed = "a " + comparison.code() + " b";
        return new Definition(comparison.id() + "(a, b)", "Compare", call -> {
                    Term a = call.tensor("a");
                    Term b = call.tensor("b");
                    return Operation.withoutGradient(comparison.of(a, b)).kinkedWhere(site -> EQUAL.of(a, b));
                })
                .typed(typed)
                .broadcasting()
                .withConvention("A mask jumps where its two sides are equal, and no gradient comes back through it.")
                .withExample(typed, "a=[1, 2, 3], b=2.5");
    }

    @FunctionalInterface
    private interface Ternary {
        double of(double first, double second, double third);
    }

    private static Term ternary(Operator operator, Term first, Term second, Term third, Ternary function) {
        Shape shape = first.shape().broadcastWith(second.shape()).broadcastWith(third.shape());
        return Term.apply(
                operator,
                shape,
                values -> {
                    NdArray[] whole = Arrays.stream(values)
                            .map(value -> Broadcasting.stretch(value, shape))
                            .toArray(NdArray[]::new);
                    double[] result = shape.newElements();
                    Arrays.setAll(result, i -> function.of(whole[0].get(i), whole[1].get(i), whole[2].get(i)));
                    return new NdArray(shape, result);
                },
                first,
                second,
                third);
    }
}
