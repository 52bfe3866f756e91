package org.stepgrad.engine.operation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.stepgrad.engine.formula.Index;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.tensor.Subscript;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Spelling;

/** Operations that arrange elements without changing them. */
final class Reshaping {
    private static final String MATRIX = "x=[[1, 2, 3], [4, 5, 6]]";
    private static final String PAIR = "a=[1, 2], b=[3, 4]";
    private static final Operator RESHAPE =
            Written.call("reshape", "reshape($0, $shape)").operator();
    private static final Operator CONCAT = Written.call("concat", "concat([$*], axis=$axis)")
            .numpy("np.concatenate([$*], axis=$axis)")
            .operator();
    private static final Operator STACK =
            Written.call("stack", "stack([$*], axis=$axis)").operator();
    private static final Operator LIST = Written.symbol("list", "[$*]", Spelling.ATOM)
            .latex("\\left[$*\\right]")
            .numpy("np.stack([$*])")
            .operator();
    private static final Operator ZEROS = filling("zeros");
    private static final Operator ONES = filling("ones");
    private static final Operator LENGTH = Written.symbol("length", "$0.shape[$axis]", Spelling.ATOM, Spelling.ATOM)
            .latex("$0.\\mathrm{shape}[$axis]")
            .numpyCall("np.float64(np.shape($0)[$axis])")
            .operator();

    static final List<Definition> ALL = List.of(
            new Definition("reshape(x, shape)", "Reshape", call -> reshape(call.tensor("x"), call.integers("shape")))
                    .alsoCalled("view")
                    .withExample("reshape(x, (3, 2))", MATRIX),
            new Definition("flatten(x, start_dim=0)", "Flatten", call -> {
                        Term x = call.tensor("x");
                        int kept = x.rank() == 0 ? 0 : x.shape().checkedAxis(call.integer("start_dim"));
                        int[] lengths = Arrays.copyOf(x.shape().lengths(), kept + 1);
                        lengths[kept] = -1;
                        return reshape(x, lengths);
                    })
                    .alsoCalled("ravel")
                    .withExample("flatten(x)", MATRIX),
            new Definition("expand_dims(x, axis)", "New axis", call -> {
                        Term x = call.tensor("x");
                        return reshape(
                                x,
                                x.shape()
                                        .withNewAxis(x.shape().withNewAxis(0, 1).checkedAxis(call.integer("axis")), 1)
                                        .lengths());
                    })
                    .alsoCalled("unsqueeze")
                    .withExample("expand_dims(x, 1)", "x=[1, 2]"),
            new Definition("squeeze(x, axis=None)", "Squeeze", call -> {
                        Term x = call.tensor("x");
                        return reshape(
                                x,
                                call.has("axis")
                                        ? Lanes.along(x.shape(), call.integers("axis"))
                                                .dropped()
                                                .lengths()
                                        : Arrays.stream(x.shape().lengths())
                                                .filter(length -> length > 1)
                                                .toArray());
                    })
                    .withExample("squeeze(x)", "x=[[1], [2]]"),
            new Definition("list(tensors)", "Collect", call -> stack(LIST, call.tensors("tensors"), 0))
                    .typedOnly("[a, b]")
                    .withExample("[a, b]", "a=3, b=4"),
            new Definition(
                            "stack(tensors, axis=0)",
                            "Stack",
                            call -> stack(STACK, call.tensors("tensors"), call.integer("axis")))
                    .withExample("stack([a, b])", PAIR),
            new Definition(
                            "concat(tensors, axis=0)",
                            "Concatenate",
                            call -> concat(call.tensors("tensors"), call.integer("axis")))
                    .alsoCalled("cat", "concatenate")
                    .withExample("concat([a, b])", PAIR),
            new Definition(
                            "zeros(shape)",
                            "Zeros",
                            call -> Operation.withoutGradient(filled(ZEROS, checkedShape(call.integers("shape")), 0)))
                    .withExample("zeros(3)", ""),
            new Definition(
                            "ones(shape)",
                            "Ones",
                            call -> Operation.withoutGradient(filled(ONES, checkedShape(call.integers("shape")), 1)))
                    .withExample("ones((2, 2))", ""),
            new Definition("len(x, axis=0)", "Length", call -> {
                        Term x = call.tensor("x");
                        int axis = x.shape().checkedAxis(call.integer("axis"));
                        NdArray length = NdArray.scalar(x.shape().length(axis));
                        return Operation.withoutGradient(Term.apply(LENGTH, Shape.SCALAR, values -> length, x)
                                .with("axis", axis));
                    })
                    .typed("x.shape[0], len(x)")
                    .withExample("x.shape[0]", MATRIX));

    private Reshaping() {}

    private static Operator filling(String name) {
        return Written.call(name, name + "($lengths)")
                .code(name + "($shape)")
                .numpy("np." + name + "($shape)")
                .operator();
    }

    /** The number 1 for a scalar. */
    static Term ones(Shape shape) {
        return shape.isScalar() ? Term.ONE : filled(ONES, shape, 1);
    }

    private static Term filled(Operator operator, Shape shape, double value) {
        String lengths = Arrays.toString(shape.lengths());
        return Term.apply(operator, shape, none -> NdArray.filled(shape, value))
                .with("shape", shape)
                .with("lengths", lengths.substring(1, lengths.length() - 1));
    }

    static Shape checkedShape(int... lengths) {
        if (Arrays.stream(lengths).anyMatch(length -> length < 1)) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "Every length must be at least 1.");
        }
        return Shape.of(lengths);
    }

    private static Operation reshape(Term x, int[] asked) {
        int[] lengths = asked.clone();
        int open = Arrays.stream(asked).boxed().toList().indexOf(-1);
        if (open >= 0) {
            lengths[open] = 1;
            lengths[open] =
                    (int) Math.max(1, x.shape().size() / checkedShape(lengths).size());
        }
        Shape shape = checkedShape(lengths);
        if (shape.size() != x.shape().size()) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "The " + x.shape().size() + " elements of shape " + x.shape() + " do not fill shape "
                            + Shape.tuple(asked) + " exactly.");
        }
        return Operation.of(reshaped(x, shape), (site, occurrence) -> reshaped(site.incoming(), x.shape()));
    }

    private static Term reshaped(Term term, Shape shape) {
        return Term.apply(RESHAPE, shape, values -> values[0].reshaped(shape), term)
                .with("shape", shape);
    }

    private static Operation stack(Operator operator, List<Term> parts, int askedAxis) {
        Shape first = parts.get(0).shape();
        for (Term part : parts) {
            if (!part.shape().equals(first)) {
                throw new Refusal(
                        Refusal.SHAPE_MISMATCH,
                        "All the parts must have one shape, not " + first + " and " + part.shape() + ".");
            }
        }
        int axis = first.withNewAxis(0, parts.size()).checkedAxis(askedAxis);
        return joined(operator, parts, axis, first.withNewAxis(axis, parts.size()), Subscript.At::new);
    }

    private static Operation concat(List<Term> parts, int askedAxis) {
        Shape first = parts.get(0).shape();
        if (first.isScalar()) {
            throw new Refusal(Refusal.SHAPE_MISMATCH, "concat joins tensors. To collect single numbers, write [a, b].");
        }
        int axis = first.checkedAxis(askedAxis);
        int[] starts = new int[parts.size() + 1];
        for (int i = 0; i < parts.size(); i++) {
            Shape shape = parts.get(i).shape();
            if (shape.rank() != first.rank() || !shape.with(axis, 1).equals(first.with(axis, 1))) {
                throw new Refusal(
                        Refusal.SHAPE_MISMATCH,
                        "The shapes " + first + " and " + shape + " cannot be joined along axis " + axis
                                + ": all other lengths must be equal.");
            }
            starts[i + 1] = (int) Math.min(Integer.MAX_VALUE, (long) starts[i] + shape.length(axis));
        }
        return joined(
                CONCAT,
                parts,
                axis,
                first.with(axis, starts[parts.size()]),
                part -> new Subscript.Range(starts[part], starts[part + 1], null));
    }

    /** Each part gets back its own stretch of the incoming adjoint. */
    private static Operation joined(
            Operator operator, List<Term> parts, int axis, Shape shape, IntFunction<Subscript> place) {
        return Operation.of(
                Term.apply(operator, shape, values -> NdArray.joined(values, axis, shape), parts)
                        .with("axis", axis),
                (site, occurrence) -> {
                    List<Subscript> subscripts = new ArrayList<>(Collections.nCopies(axis, Subscript.Range.ALL));
                    subscripts.add(place.apply(occurrence));
                    return Index.pick(site.incoming(), subscripts);
                });
    }
}
