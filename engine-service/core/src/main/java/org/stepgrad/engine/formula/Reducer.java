package org.stepgrad.engine.formula;

import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.stepgrad.engine.tensor.LaneFunctions;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.document.Operator;

/** A reduction as a term. Inside a rule its result stays aligned with its argument, without saying so. */
public final class Reducer {
    public static final Reducer SUM = new Reducer("sum", Lanes.SUM);
    public static final Reducer MEAN = new Reducer("mean", LaneFunctions::mean);

    private static final Operator SUM_TO_SHAPE = Written.call("sum_to_shape", "sum($0, axis=$axis)")
            .numpy("np.sum($0, axis=$axis).reshape($shape)")
            .operator();
    private static final Operator SUM_TO_ONE = Written.call("sum_to_one", "sum($0)")
            .numpy("np.sum($0).reshape($shape)")
            .operator();

    private final Lanes.Reduction reduction;
    private final Operator whole;
    private final Operator along;
    private final Operator keeping;
    private final Operator aligned;

    public Reducer(String name, Lanes.Reduction reduction) {
        this(name, "", reduction, (written, arguments) -> written);
    }

    /**
     * A reduction with spellings of its own.
     *
     * @param options further arguments of the call, each after a comma
     * @param spelling amends the usual spellings, given the arguments that NumPy needs after the first
     */
    public Reducer(
            String name, String options, Lanes.Reduction reduction, BiFunction<Written, String, Written> spelling) {
        this.reduction = reduction;
        BiFunction<String, String, Written> written = (shown, needed) -> {
            String keywords = (needed + options).replaceAll("=[$\\w]+", "").replace(", ", "_");
            Written call = Written.call(
                    name + keywords + (shown.equals(needed) ? "" : "_unsaid"), name + "($0" + shown + options + ")");
            return spelling.apply(call.numpy("np." + name + "($0" + needed + options + ")"), needed);
        };
        String axis = ", axis=$axis";
        String kept = axis + ", keepdims=True";
        String remark = "here " + name + "(x, axis) keeps that axis, with length 1";
        this.whole = written.apply("", "").operator();
        this.along = written.apply(axis, axis).operator();
        this.keeping = written.apply(kept, kept).operator();
        this.aligned = written.apply(axis, kept)
                .defined(remark, remark, "\\text{" + remark + "}")
                .operator();
    }

    private Reducer(Reducer spelt, Lanes.Reduction reduction) {
        this.reduction = reduction;
        this.whole = spelt.whole;
        this.along = spelt.along;
        this.keeping = spelt.keeping;
        this.aligned = spelt.aligned;
    }

    /** The same spellings for a reduction that depends on the call's options. */
    public Reducer computing(Lanes.Reduction other) {
        return new Reducer(this, other);
    }

    /** As the user calls it. */
    public Term.Application of(Term term, Lanes lanes, boolean keepAxes) {
        if (keepAxes && term.rank() > 0) {
            return reduce(keeping, term, lanes, lanes.kept()).with("axis", lanes.axisText());
        }
        return lanes.isWhole()
                ? reduce(whole, term, lanes, Shape.SCALAR)
                : reduce(along, term, lanes, lanes.dropped()).with("axis", lanes.axisText());
    }

    /** For a rule: the result broadcasts against the argument. */
    public Term.Application along(Lanes lanes, Term term) {
        return lanes.areLeading()
                ? of(term, lanes, false)
                : reduce(aligned, term, lanes, lanes.kept()).with("axis", lanes.axisText());
    }

    private Term.Application reduce(Operator operator, Term term, Lanes lanes, Shape shape) {
        return Term.apply(operator, shape, values -> lanes.reduce(values[0], reduction, shape), term);
    }

    /** Undoes broadcasting: sums over the axes along which {@code shape} was stretched. */
    public static Term sumTo(Shape shape, Term term) {
        Shape from = term.shape();
        if (from.equals(shape)) {
            return term;
        }
        int added = from.rank() - shape.rank();
        Lanes lanes = Lanes.along(
                from,
                IntStream.range(0, from.rank())
                        .filter(axis -> axis < added || shape.length(axis - added) != from.length(axis))
                        .toArray());
        if (lanes.dropped().equals(shape)) {
            return SUM.of(term, lanes, false);
        }
        return SUM.reduce(lanes.isWhole() ? SUM_TO_ONE : SUM_TO_SHAPE, term, lanes, shape)
                .with("axis", lanes.axisText())
                .with("shape", shape);
    }
}
