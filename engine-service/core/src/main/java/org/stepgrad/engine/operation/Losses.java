package org.stepgrad.engine.operation;

import static org.stepgrad.engine.formula.Term.ONE;
import static org.stepgrad.engine.formula.Term.TWO;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Reducer;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.Arithmetic;
import org.stepgrad.engine.tensor.Broadcasting;
import org.stepgrad.engine.tensor.LaneFunctions;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.RealFunctions;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.tensor.Softmax;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Operator;

/** Losses: the mean, or on request the sum, of one term for each example. */
final class Losses {
    /** A loss's two spellings. */
    private record Loss(Operator mean, Operator sum) {
        /**
         * Spells a loss from the term of one example.
         *
         * @param call the start of the call, without its closing bracket
         */
        static Loss of(
                String id,
                String call,
                String signature,
                String mathbook,
                String code,
                String latex,
                String numpy,
                String... needs) {
            String name = signature.substring(0, signature.indexOf('('));
            String typeset = "\\operatorname{" + name.replace("_", "\\_") + "}" + signature.substring(name.length());
            BiFunction<String, String, Operator> reduced =
                    (reduction, option) -> Written.call(id + "_" + reduction, call + option + ")")
                            .numpyCall("np." + reduction + "(" + numpy + ")", needs)
                            .defined(
                                    signature + " = " + reduction + "(" + mathbook + ")",
                                    signature + " = " + reduction + "(" + code + ")",
                                    typeset + " = \\operatorname{" + reduction + "}\\left(" + latex + "\\right)")
                            .operator();
            return new Loss(reduced.apply("mean", ""), reduced.apply("sum", ", reduction=sum"));
        }
    }

    /** One call of a loss, and what its total is divided by. */
    private record Reduced(Operator operator, Term count) {
        Reduced(Loss loss, Arguments call, long examples) {
            this(isSum(call) ? loss.sum() : loss.mean(), Term.number(isSum(call) ? 1 : (double) examples));
        }

        private static boolean isSum(Arguments call) {
            String reduction = call.word("reduction");
            if (!"sum".equals(reduction) && !"mean".equals(reduction)) {
                throw new Refusal(Refusal.INVALID_ARGUMENT, "reduction must be \"mean\" or \"sum\".");
            }
            return "sum".equals(reduction);
        }

        Term.Application total(Term first, Term second, BiFunction<NdArray, NdArray, double[]> terms) {
            double divisor = Objects.requireNonNull(count.constant());
            return Term.apply(
                            operator,
                            Shape.SCALAR,
                            values -> {
                                double[] each = terms.apply(values[0], values[1]);
                                return NdArray.scalar(LaneFunctions.sum(each, 0, each.length) / divisor);
                            },
                            first,
                            second)
                    .costing(20 * first.shape().size());
        }
    }

    private static final Loss SQUARED =
            Loss.of("mse", "mse($0, $1", "mse(p, y)", "(p − y)²", "(p - y)**2", "(p - y)^2", "np.square($0 - $1)");
    private static final Loss BINARY = Loss.of(
            "binary_cross_entropy",
            "binary_cross_entropy($0, $1",
            "binary_cross_entropy(p, y)",
            "−y · log(p) − (1 − y) · log(1 − p)",
            "-y * log(p) - (1 - y) * log(1 - p)",
            "-y \\log p - (1 - y) \\log(1 - p)",
            "-gate(np.log($0), $1) - gate(np.log(1 - $0), 1 - $1)",
            Algebra.GATE);
    private static final Loss BINARY_OF_LOGITS = Loss.of(
            "binary_cross_entropy_with_logits",
            "binary_cross_entropy_with_logits($0, $1",
            "binary_cross_entropy_with_logits(z, y)",
            "log(1 + exp(z)) − y · z",
            "log(1 + exp(z)) - y * z",
            "\\log(1 + e^z) - y z",
            "np.logaddexp(0.0, $0) - $1 * $0");
    private static final List<Loss> BY_LABEL = List.of(byLabel("", ""), byLabel("_axis", ", axis=$axis"));
    private static final List<Loss> BY_PROBABILITY =
            List.of(byProbability("", ""), byProbability("_axis", ", axis=$axis"));

    static final List<Definition> ALL = List.of(
            new Definition(
                            "mse(p, y, reduction=\"mean\")",
                            "Mean squared error",
                            call -> pairwise(
                                    SQUARED,
                                    call,
                                    call.tensor("p"),
                                    (p, y) -> (p - y) * (p - y),
                                    (p, y, occurrence) -> TWO.times(occurrence == 0 ? p.minus(y) : y.minus(p))))
                    .alsoCalled("mse_loss")
                    .broadcasting()
                    .withExample("mse(p, y)", "p=[0.5, 2], y=[1, 1]"),
            new Definition(
                            "binary_cross_entropy(p, y, reduction=\"mean\")",
                            "Binary cross-entropy",
                            Losses::binaryCrossEntropy)
                    .alsoCalled("bce")
                    .broadcasting()
                    .withConvention(
                            "Within 1e-12 of 0 or 1, the loss and its slope are the true ones. PyTorch caps the loss at 100 and the slope at 1e12.")
                    .withDomain("the first argument must be a probability, and cannot be 0 for a class that occurs")
                    .withExample("binary_cross_entropy(p, y)", "p=[0.8, 0.3], y=[1, 0]"),
            new Definition(
                            "binary_cross_entropy_with_logits(z, y, reduction=\"mean\")",
                            "Binary cross-entropy of logits",
                            call -> pairwise(
                                    BINARY_OF_LOGITS,
                                    call,
                                    call.tensor("z"),
                                    (z, y) -> weighted(RealFunctions.softplus(-z), y)
                                            + weighted(RealFunctions.softplus(z), 1 - y),
                                    (z, y, occurrence) -> occurrence == 0
                                            ? ElementwiseFunctions.SIGMOID.of(z).minus(y)
                                            : z.negated()))
                    .alsoCalled("bce_with_logits")
                    .broadcasting()
                    .withExample("binary_cross_entropy_with_logits(z, y)", "z=[1.5, -0.5], y=[1, 0]"),
            new Definition(
                            "cross_entropy(logits, labels, axis=-1, reduction=\"mean\")",
                            "Cross-entropy",
                            Losses::crossEntropy)
                    .withExample("cross_entropy(z, t)", "z=[1, 2, 0.5], t=1"));

    private Losses() {}

    private static Loss byLabel(String suffix, String axis) {
        return Loss.of(
                "cross_entropy" + suffix,
                "cross_entropy($0, $1" + axis,
                "cross_entropy(z, t)",
                "−log(softmax(z)[t])",
                "-log(softmax(z)[t])",
                "-\\log \\operatorname{softmax}(z)_t",
                "-np.take_along_axis(log_softmax($0, $axis), np.expand_dims(np.int64($1), $axis), $axis)",
                Normalisations.NUMPY_LOG_SOFTMAX);
    }

    private static Loss byProbability(String suffix, String axis) {
        return Loss.of(
                "soft_cross_entropy" + suffix,
                "cross_entropy($0, $1" + axis,
                "cross_entropy(z, y)",
                "−Σ y[k] · log(softmax(z)[k])",
                "-sum of y[k] * log(softmax(z)[k])",
                "-\\sum_k y_k \\log \\operatorname{softmax}(z)_k",
                "-np.sum(gate(log_softmax($0, $axis), $1), axis=$axis)",
                Normalisations.NUMPY_LOG_SOFTMAX,
                Algebra.GATE);
    }

    /** A class that does not occur adds nothing, even at a probability of 0. */
    private static double weighted(double logarithm, double weight) {
        return Arithmetic.GATE.applyAsDouble(logarithm, weight);
    }

    @FunctionalInterface
    private interface Slope {
        Term of(Term p, Term y, int occurrence);
    }

    private static Operation pairwise(Loss loss, Arguments call, Term p, DoubleBinaryOperator term, Slope slope) {
        Term y = call.tensor("y");
        Shape shape = p.shape().broadcastWith(y.shape());
        Reduced reduced = new Reduced(loss, call, shape.size());
        Term forward = reduced.total(
                        p,
                        y,
                        (first, second) ->
                                Broadcasting.combine(first, second, shape, term).elements())
                .costing(20 * shape.size());
        return Operation.of(forward, (site, occurrence) -> {
            Term each = slope.of(p, y, occurrence);
            Term whole = each.shape().equals(shape) ? each : each.times(Reshaping.ones(shape));
            return Reducer.sumTo(
                    (occurrence == 0 ? p : y).shape(),
                    site.incoming().times(whole).over(reduced.count()));
        });
    }

    private static Operation binaryCrossEntropy(Arguments call) {
        Term prediction = call.tensor("p");
        return pairwise(
                        BINARY,
                        call,
                        prediction,
                        (p, y) -> -weighted(Math.log(p), y) - weighted(Math.log1p(-p), 1 - y),
                        (p, y, occurrence) -> occurrence == 0
                                ? Algebra.ratio(ONE.minus(y), ONE.minus(p)).minus(Algebra.ratio(y, p))
                                : ElementwiseFunctions.LOG.of(ONE.minus(p).over(p)))
                .kinked((site, frame) -> prediction.evaluate(frame).any(p -> p >= 0 && p <= 1 && p * (1 - p) < 1e-12));
    }

    private static Operation crossEntropy(Arguments call) {
        Term logits = call.tensor("logits");
        Term labels = call.tensor("labels");
        int axis = Normalisations.classAxis(call, logits);
        Lanes lanes = Lanes.along(logits.shape(), axis);
        boolean indices = labels.shape().equals(lanes.dropped());
        if (!indices && !labels.shape().equals(logits.shape())) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "Logits of shape " + logits.shape() + " need class indices of shape " + lanes.dropped()
                            + " or probabilities of their own shape, not " + labels.shape() + ".");
        }
        Reduced reduced = new Reduced(
                (indices ? BY_LABEL : BY_PROBABILITY).get(axis == logits.rank() - 1 ? 0 : 1),
                call,
                lanes.dropped().size());
        Term forward = reduced.total(logits, labels, (scores, given) -> surprises(lanes, scores, given, indices))
                .with("axis", axis);
        return Operation.of(forward, (site, occurrence) -> {
            if (occurrence == 1) {
                return indices
                        ? null
                        : site.incoming()
                                .negated()
                                .times(Normalisations.LOG_SOFTMAX.of(logits, lanes))
                                .over(reduced.count());
            }
            Term predicted = Normalisations.SOFTMAX.of(logits, lanes).named("p");
            // Probabilities sum to 1, and then this too is softmax minus the labels. The factor keeps it true when they
            // do not.
            Term error = indices
                    ? predicted.minus(Indexing.oneHot(labels, logits.shape(), axis))
                    : Reducer.SUM
                            .along(lanes, labels)
                            .named("s")
                            .times(predicted)
                            .minus(labels);
            return site.incoming().times(error).over(reduced.count());
        });
    }

    /** Minus the log-probability of each example's label, from the logits so that ±1000 does no harm. */
    private static double[] surprises(Lanes lanes, NdArray logits, NdArray labels, boolean indices) {
        Softmax softmax = logits.softmax(lanes);
        double[] surprises = new double[labels.size()];
        if (indices) {
            int classes = lanes.length();
            Arrays.setAll(surprises, i -> -softmax.logarithm(i, Indexing.checkedLabel(labels.get(i), classes)));
        } else {
            NdArray logarithms = softmax.logarithms();
            Arrays.setAll(surprises, i -> -weighted(logarithms.get(i), labels.get(i)));
        }
        return surprises;
    }
}
