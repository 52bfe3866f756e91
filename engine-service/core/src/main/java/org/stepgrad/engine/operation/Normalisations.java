package org.stepgrad.engine.operation;

import java.util.List;
import java.util.function.Function;
import org.stepgrad.engine.formula.Reducer;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.LaneFunctions;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.tensor.Softmax;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Operator;

/** Operations that rescale each lane of a tensor. */
final class Normalisations {
    static final String NUMPY_LOG_SOFTMAX =
            "log_softmax(x, axis) = x - np.logaddexp.reduce(x, axis=axis, keepdims=True)";

    private static final String VECTOR = "x=[1, 2, 0.5]";
    private static final String LAYER_NORM =
            "layer_norm(x, eps) = (x - np.mean(x, axis=-1, keepdims=True)) / np.sqrt(np.var(x, axis=-1, keepdims=True) + eps)";
    private static final Operator NORMALISE = Written.call("layer_norm", "layer_norm($0)")
            .numpyCall("layer_norm($0, $1)", LAYER_NORM)
            .defined(
                    "layer_norm(x) = (x − mean(x)) / √(var(x) + ε) along the last axis, with ε = 1e-5 unless given",
                    "layer_norm(x) = (x - mean(x)) / sqrt(var(x) + eps) along the last axis, with eps = 1e-5 unless given",
                    "\\operatorname{layer\\_norm}(x) = \\frac{x - \\operatorname{mean}(x)}{\\sqrt{\\operatorname{var}(x) + \\varepsilon}} \\text{ along the last axis}")
            .operator();
    private static final Operator NORMALISE_WITH = Written.call("layer_norm_eps", "layer_norm($0, eps=$1)")
            .numpyCall("layer_norm($0, $1)", LAYER_NORM)
            .operator();

    /** A function of each lane. A matrix always shows its axis. */
    record LaneFunction(Operator ofVector, Operator alongAxis, Function<Softmax, NdArray> part) {
        LaneFunction(String name, Function<Softmax, NdArray> part, String... numpy) {
            this(
                    Written.call(name, name + "($0)")
                            .numpyCall(name + "($0, $axis)", numpy)
                            .operator(),
                    Written.call(name + "_axis", name + "($0, axis=$axis)")
                            .numpyCall(name + "($0, $axis)", numpy)
                            .operator(),
                    part);
        }

        Term of(Term x, Lanes lanes) {
            return Term.apply(
                            x.rank() == 1 ? ofVector : alongAxis,
                            x.shape(),
                            values -> part.apply(values[0].softmax(lanes)),
                            x)
                    .with("axis", lanes.axisText())
                    .costing(20);
        }
    }

    static final LaneFunction SOFTMAX = new LaneFunction(
            "softmax", Softmax::probabilities, NUMPY_LOG_SOFTMAX, "softmax(x, axis) = np.exp(log_softmax(x, axis))");
    static final LaneFunction LOG_SOFTMAX = new LaneFunction("log_softmax", Softmax::logarithms, NUMPY_LOG_SOFTMAX);

    static final List<Definition> ALL = List.of(
            new Definition("softmax(x, axis=-1)", "Softmax", call -> {
                        Term x = call.tensor("x");
                        Lanes lanes = Lanes.along(x.shape(), classAxis(call, x));
                        return Operation.of(
                                SOFTMAX.of(x, lanes),
                                (site, occurrence) -> site.result()
                                        .times(site.incoming()
                                                .minus(Reducer.SUM.along(
                                                        lanes, site.incoming().times(site.result())))));
                    })
                    .withExample("softmax(x)", VECTOR),
            new Definition("log_softmax(x, axis=-1)", "Log-softmax", call -> {
                        Term x = call.tensor("x");
                        Lanes lanes = Lanes.along(x.shape(), classAxis(call, x));
                        return Operation.of(
                                LOG_SOFTMAX.of(x, lanes),
                                (site, occurrence) -> site.incoming()
                                        .minus(ElementwiseFunctions.EXP
                                                .of(site.result())
                                                .times(Reducer.SUM.along(lanes, site.incoming()))));
                    })
                    .withExample("log_softmax(x)", VECTOR),
            new Definition(
                            "layer_norm(x, eps=1e-5)",
                            "Layer normalisation",
                            call -> layerNorm(call.tensor("x"), call.tensor("eps"), call.has("eps")))
                    .withDomain("the variance plus eps is not above 0")
                    .withExample("layer_norm(x)", VECTOR));

    private Normalisations() {}

    /** The axis that holds the classes. Courses write softmax of a column vector and mean axis 0. */
    static int classAxis(Arguments call, Term x) {
        if (x.rank() == 0) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "This needs one score for each class, not a single number of shape (). For one probability, use sigmoid.");
        }
        if (!call.has("axis") && x.shape().length(-1) == 1) {
            throw new Refusal(
                    Refusal.AMBIGUOUS,
                    "Shape " + x.shape()
                            + " has one element along its last axis, where every softmax would be 1. Add axis=0 to work down a column, or axis=-1 if that is what you mean.");
        }
        return x.shape().checkedAxis(call.integer("axis"));
    }

    private static Operation layerNorm(Term x, Term eps, boolean given) {
        if (x.rank() == 0 || eps.rank() != 0) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "layer_norm takes a vector or rows of values, and one number for eps, not shapes " + x.shape()
                            + " and " + eps.shape() + ".");
        }
        Lanes lanes = Lanes.along(x.shape(), -1);
        Term forward = Term.apply(
                given ? NORMALISE_WITH : NORMALISE,
                x.shape(),
                values -> lanes.transform(values[0], (elements, from, to, result) -> {
                    double mean = LaneFunctions.mean(elements, from, to);
                    double spread = Math.sqrt(LaneFunctions.variance(elements, from, to, to - from) + values[1].get(0));
                    for (int i = from; i < to; i++) {
                        result[i] = (elements[i] - mean) / spread;
                    }
                }),
                x,
                eps);
        return Operation.of(forward, (site, occurrence) -> {
            Term incoming = site.incoming();
            Term y = site.result();
            Term spread = ElementwiseFunctions.SQRT
                    .of(Reductions.VARIANCE.along(lanes, x).plus(eps))
                    .named("s");
            if (occurrence == 1) {
                return Reducer.sumTo(Shape.SCALAR, incoming.times(y).over(Term.TWO.times(spread.squared())))
                        .negated();
            }
            return incoming.minus(Reducer.MEAN.along(lanes, incoming))
                    .minus(y.times(Reducer.MEAN.along(lanes, incoming.times(y))))
                    .over(spread);
        });
    }
}
