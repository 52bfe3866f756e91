package org.stepgrad.engine.operation;

import static org.stepgrad.engine.formula.Term.ONE;
import static org.stepgrad.engine.formula.Term.TWO;
import static org.stepgrad.engine.formula.Term.ZERO;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Comparison;
import org.stepgrad.engine.formula.Index;
import org.stepgrad.engine.formula.Reducer;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.LaneFunctions;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Operator;

/** Operations that turn each lane of a tensor into one number. */
final class Reductions {
    static final Reducer VARIANCE = spread("var", "", DoubleUnaryOperator.identity());

    private static final String VECTOR = "x=[3, -1, 2]";
    private static final Reducer NORM = new Reducer(
            "norm",
            "",
            LaneFunctions::norm,
            (written, axes) -> (axes.isEmpty() ? written.mathbook("‖$0‖").latex("\\left\\|$0\\right\\|") : written)
                    .numpy("np.sqrt(np.sum(np.square($0)" + axes + "))"));
    private static final Reducer LOG_SUM_EXP = new Reducer(
            "logsumexp",
            "",
            LaneFunctions::logSumExp,
            (written, axes) -> written.numpy("np.logaddexp.reduce($0" + (axes.isEmpty() ? ", axis=None" : axes) + ")")
                    .defined(
                            "logsumexp(x) = log(sum(exp(x)))",
                            "logsumexp(x) = log(sum(exp(x)))",
                            "\\operatorname{logsumexp}(x) = \\log \\sum_i e^{x_i}"));
    private static final Operator OTHERS = Written.call("others", "others($0)")
            .numpyCall(
                    "others($0, $axis)",
                    "others(x, axis) = np.prod(np.where(x == 0, 1.0, x), axis, keepdims=True) / np.where(x == 0, 1.0, x) * (np.sum(x == 0, axis, keepdims=True) == (x == 0))")
            .defined(
                    "others(x)[i] = Π x[j] over the other j of the same product",
                    "others(x)[i] = product of x[j] over the other j of the same product",
                    "\\operatorname{others}(x)_i = \\prod_{j \\ne i} x_j")
            .operator();

    /** What a reduction's rule is written in. The result and the incoming adjoint broadcast against x. */
    private record Reduced(Term x, Lanes lanes, Term result, Term incoming) {
        Term deviation() {
            return x.minus(Reducer.MEAN.along(lanes, x).named("mu"));
        }

        Term winners() {
            return Comparison.EQUAL.of(x, result);
        }
    }

    static final List<Definition> ALL = List.of(
            define(
                            "sum",
                            "Sum",
                            Reducer.SUM,
                            at -> at.incoming().times(Reshaping.ones(at.x().shape())),
                            null)
                    .alsoCalled("Σ"),
            define(
                    "mean",
                    "Mean",
                    Reducer.MEAN,
                    at -> at.incoming()
                            .over(Term.number(at.lanes().length()))
                            .times(Reshaping.ones(at.x().shape())),
                    null),
            extreme("max", "Largest element", LaneFunctions::maximum).alsoCalled("amax"),
            extreme("min", "Smallest element", LaneFunctions::minimum).alsoCalled("amin"),
            define(
                    "prod",
                    "Product",
                    new Reducer("prod", LaneFunctions::product),
                    at -> at.incoming()
                            .times(Term.apply(
                                            OTHERS,
                                            at.x().shape(),
                                            values -> at.lanes().transform(values[0], LaneFunctions::productOfOthers),
                                            at.x())
                                    .with("axis", at.lanes().axisText())),
                    null),
            define(
                            "norm",
                            "Euclidean norm",
                            NORM,
                            at -> Algebra.ratio(Algebra.gated(at.incoming(), at.x()), at.result()),
                            at -> Comparison.EQUAL.of(at.result(), ZERO))
                    .withConvention("At 0 the slope is taken as 0."),
            define(
                    "logsumexp",
                    "Log-sum-exp",
                    LOG_SUM_EXP,
                    at -> at.incoming().times(ElementwiseFunctions.EXP.of(at.x().minus(at.result()))),
                    null),
            spread("var", "Variance", false),
            spread("std", "Standard deviation", true)
                    .withConvention("Where all values are equal, the slope is taken as 0."));

    private Reductions() {}

    private static Definition define(
            String name,
            String title,
            Reducer reducer,
            Function<Reduced, Term> rule,
            @Nullable Function<Reduced, Term> kink) {
        return new Definition(name + "(x, axis=None, keepdims=False)", title, call -> {
                    Term x = call.tensor("x");
                    Lanes lanes = lanes(call, x);
                    return bind(reducer.of(x, lanes, call.flag("keepdims")), x, lanes, rule, kink);
                })
                .withExample(name + "(x)", VECTOR);
    }

    private static Lanes lanes(Arguments call, Term x) {
        return call.has("axis") ? Lanes.along(x.shape(), call.integers("axis")) : Lanes.whole(x.shape());
    }

    private static Operation bind(
            Term forward, Term x, Lanes lanes, Function<Reduced, Term> rule, @Nullable Function<Reduced, Term> kink) {
        Function<Site, Reduced> reduced = site ->
                new Reduced(x, lanes, Index.aligned(site.result(), lanes), Index.aligned(site.incoming(), lanes));
        Operation operation = Operation.of(forward, (site, occurrence) -> rule.apply(reduced.apply(site)));
        return kink == null ? operation : operation.kinkedWhere(reduced.andThen(kink));
    }

    private static Definition extreme(String name, String title, Lanes.Reduction reduction) {
        return define(
                        name,
                        title,
                        new Reducer(name, reduction),
                        at -> {
                            Term winners = at.winners().named("m");
                            return Algebra.gated(at.incoming(), winners).over(Reducer.SUM.along(at.lanes(), winners));
                        },
                        at -> Comparison.GREATER.of(Reducer.SUM.along(at.lanes(), at.winners()), ONE))
                .withConvention("A tie is split evenly.");
    }

    private static Definition spread(String name, String title, boolean root) {
        DoubleUnaryOperator ofVariance = root ? Math::sqrt : DoubleUnaryOperator.identity();
        Reducer plain = spread(name, "", ofVariance);
        Reducer corrected = spread(name, ", ddof=$ddof", ofVariance);
        return new Definition(name + "(x, axis=None, keepdims=False, ddof=0)", title, call -> {
                    Term x = call.tensor("x");
                    Lanes lanes = lanes(call, x);
                    int ddof = call.integer("ddof");
                    if (ddof < 0) {
                        throw new Refusal(Refusal.INVALID_ARGUMENT, "ddof cannot be negative.");
                    }
                    Term divisor = Term.number(Math.max(0, lanes.length() - ddof));
                    Term forward = (ddof == 0 ? plain : corrected.computing(variance(ddof, ofVariance)))
                            .of(x, lanes, call.flag("keepdims"))
                            .with("ddof", ddof);
                    return root
                            ? bind(
                                    forward,
                                    x,
                                    lanes,
                                    at -> Algebra.ratio(
                                            Algebra.gated(at.incoming(), at.deviation()), divisor.times(at.result())),
                                    at -> Comparison.EQUAL.of(at.result(), ZERO))
                            : bind(
                                    forward,
                                    x,
                                    lanes,
                                    at -> at.incoming()
                                            .times(TWO)
                                            .times(at.deviation())
                                            .over(divisor),
                                    null);
                })
                .withDomain("it divides by the number of values minus ddof, which is not above 0")
                .withExample(name + "(x)", VECTOR);
    }

    private static Reducer spread(String name, String options, DoubleUnaryOperator ofVariance) {
        return new Reducer(name, options, variance(0, ofVariance), (written, axes) -> written);
    }

    private static Lanes.Reduction variance(int ddof, DoubleUnaryOperator then) {
        return (elements, from, to) ->
                then.applyAsDouble(LaneFunctions.variance(elements, from, to, Math.max(0, to - from - ddof)));
    }
}
