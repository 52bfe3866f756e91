package org.stepgrad.engine.operation;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.tensor.Windows;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Operator;

/** Convolution and pooling over the last two axes. */
final class Images {
    private static final String IMAGE = "x=[[1, 2, 0, 3], [4, 0, 5, 1], [2, 6, 1, 0], [0, 1, 3, 7]]";
    // A stride or a padding past this is a slip, and its square would overflow.
    private static final int LARGEST_STEP = 10_000;
    private static final String WINDOWS =
            "windows(x, size, stride, padding) = np.lib.stride_tricks.sliding_window_view(np.pad(x, ((0, 0),) * (np.ndim(x) - 2) + ((padding[0], padding[0]), (padding[1], padding[1]))), size, axis=(-2, -1))[..., ::stride[0], ::stride[1], :, :]";
    private static final String PLACES =
            "places(shape, size, stride, padding) = windows(np.arange(1, math.prod(shape) + 1).reshape(shape), size, stride, padding)";
    private static final String ADD_AT =
            "add_at(values, at, shape) = np.bincount(np.ravel(at), np.ravel(values), math.prod(shape) + 1)[1:].reshape(shape)";
    private static final String GEOMETRY = "$size, $strides, $paddings";

    /** The three sums of a convolution, for one layout of axes. */
    private record Layout(Operator correlate, Operator spread, Operator collect) {}

    private static final List<Layout> PLANE = layouts("", false, "", "", "");
    private static final List<Layout> CHANNELS = layouts("_channels", true, "c", "oc", "o");
    private static final List<Layout> BATCH = layouts("_batch", true, "nc", "oc", "no");

    private static final Operator POOL = Written.call("max_pool2d", "max_pool2d($0, $window, stride=$stride)")
            .numpyCall("np.max(windows($0, " + GEOMETRY + "), axis=(-2, -1))", WINDOWS)
            .defined(
                    "max_pool2d(x, size, s)[i, j] = max x[s·i + u, s·j + v] over u, v < size",
                    "max_pool2d(x, size, s)[i, j] = max of x[s*i + u, s*j + v] over u, v < size",
                    "\\operatorname{max\\_pool2d}(x)_{i,j} = \\max_{u,v} x_{si+u,\\,sj+v}")
            .operator();
    private static final Operator UNPOOL = Written.call("to_maxima", "to_maxima($0, $1)")
            .numpyCall(
                    "add_at($0, first_maxima(windows($1, " + GEOMETRY + "), places($shape, " + GEOMETRY + ")), $shape)",
                    WINDOWS,
                    PLACES,
                    ADD_AT,
                    "in_rows(blocks) = np.reshape(blocks, np.shape(blocks)[:-2] + (-1,))",
                    "first_maxima(blocks, at) = np.take_along_axis(in_rows(at), np.argmax(in_rows(blocks), axis=-1)[..., None], -1)")
            .defined(
                    "to_maxima(g, x)[a, b] = Σ g[i, j] over the windows (i, j) whose first maximum is x[a, b]",
                    "to_maxima(g, x)[a, b] = sum of g[i, j] over the windows (i, j) whose first maximum is x[a, b]",
                    "\\operatorname{to\\_maxima}(g, x)_{a,b} = \\sum_{i,j} g_{i,j} \\, [x_{a,b} \\text{ is the first maximum of window } (i, j)]")
            .operator();

    static final List<Definition> ALL = List.of(
            new Definition("conv2d(x, k, stride=1, padding=0)", "Convolution", Images::convolution)
                    .withExample("conv2d(x, k)", "x=[[1, 2, 0], [4, 0, 5], [2, 6, 1]], k=[[1, 0], [-1, 2]]"),
            new Definition("max_pool2d(x, size, stride=None)", "Max pooling", Images::pooling)
                    .withConvention("In a tie, the first maximum gets everything.")
                    .withExample("max_pool2d(x, 2)", IMAGE));

    private Images() {}

    /** The spellings for stride 1 with no padding, and then for any other. The letters are the leading axes of each array. */
    private static List<Layout> layouts(String id, boolean channels, String image, String kernel, String output) {
        return Stream.of(false, true)
                .map(strided -> {
                    String suffix = id + (strided ? "_strided" : "");
                    String options = strided ? ", stride=$stride, padding=$padding)" : ")";
                    String row = strided ? "s·i + u − p" : "i + u";
                    String column = strided ? "s·j + v − p" : "j + v";
                    String x = at("x", image, row + ", " + column);
                    String k = at("k", kernel, "u, v");
                    String g = at("g", output, "i, j");
                    String legend = strided ? "; s is the stride, p the padding, and x is 0 outside its edges" : "";
                    String windows = "windows($1, " + GEOMETRY + ")";
                    return new Layout(
                            defined(
                                            Written.call("conv2d" + suffix, "conv2d($0, $1" + options),
                                            at("conv2d(x, k)", output, "i, j"),
                                            x + " · " + k,
                                            channels ? "c, u, v" : "u, v",
                                            legend)
                                    .numpyCall(
                                            "np.einsum('" + image + "ijuv," + kernel + "uv->" + output + "ij', "
                                                    + windows.replace("$1", "$0") + ", $1)",
                                            WINDOWS)
                                    .operator(),
                            defined(
                                            Written.call("spread" + suffix, "spread($0, $1" + options),
                                            at("spread(g, k)", image, "a, b"),
                                            g + " · " + k,
                                            (channels ? "o, " : "") + "i, j, u, v with a = " + row + ", b = " + column,
                                            "")
                                    .numpyCall(
                                            "add_at(np.einsum('" + output + "ij," + kernel + "uv->" + image
                                                    + "ijuv', $0, $1), places($shape, " + GEOMETRY + "), $shape)",
                                            WINDOWS,
                                            PLACES,
                                            ADD_AT)
                                    .operator(),
                            defined(
                                            Written.call("sum_windows" + suffix, "sum_windows($0, $1" + options),
                                            at("sum_windows(g, x)", kernel, "u, v"),
                                            g + " · " + x,
                                            image.length() == 2 ? "n, i, j" : "i, j",
                                            "")
                                    .numpyCall(
                                            "np.einsum('" + output + "ij," + image + "ijuv->" + kernel + "uv', $0, "
                                                    + windows + ")",
                                            WINDOWS)
                                    .operator());
                })
                .toList();
    }

    private static String at(String array, String leading, String last) {
        return array + "[" + leading.replaceAll("[a-z]", "$0, ") + last + "]";
    }

    /** One index formula in the three notations. */
    private static Written defined(Written written, String element, String product, String over, String legend) {
        UnaryOperator<String> ascii = text -> text.replace("·", "*").replace("−", "-");
        UnaryOperator<String> typeset = text -> text.replace("·", "\\,")
                .replace("−", "-")
                .replace("_", "\\_")
                .replaceAll("^([a-z][a-z0-9\\\\_]+)\\(", "\\\\operatorname{$1}(")
                .replace("[", "_{")
                .replace("]", "}")
                .replace(" with ", " :\\; ");
        return written.defined(
                element + " = Σ " + product + " over " + over + legend,
                ascii.apply(element + " = sum of " + product + " over " + over + legend),
                typeset.apply(element) + " = \\sum_{" + typeset.apply(over) + "} " + typeset.apply(product));
    }

    private static int[] pair(Arguments call, String parameter, int least) {
        int[] given = call.integers(parameter);
        if (given.length < 1
                || given.length > 2
                || Arrays.stream(given).anyMatch(value -> value < least || value > LARGEST_STEP)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    parameter + " must be a whole number from " + least + " to " + LARGEST_STEP
                            + ", or a pair of them.");
        }
        return new int[] {given[0], given[given.length - 1]};
    }

    private static int[] padding(Arguments call, int[] size, int[] stride) {
        String word = call.word("padding");
        if (word == null) {
            return pair(call, "padding", 0);
        } else if (word.equals("valid")) {
            return new int[2];
        } else if (word.equals("same") && size[0] % 2 == 1 && size[1] % 2 == 1 && stride[0] == 1 && stride[1] == 1) {
            return new int[] {size[0] / 2, size[1] / 2};
        }
        throw new Refusal(
                Refusal.INVALID_ARGUMENT,
                "padding takes a number, \"valid\", or \"same\" with an odd kernel and stride 1.");
    }

    /** Adds the attributes that every spelling here draws on. */
    private static UnaryOperator<Term.Application> geometry(Term x, int[] size, int[] stride, int[] padding) {
        Function<int[], String> brief = pair -> pair[0] == pair[1] ? Integer.toString(pair[0]) : Shape.tuple(pair);
        return term -> term.with("shape", x.shape())
                .with("size", Shape.tuple(size))
                .with("strides", Shape.tuple(stride))
                .with("paddings", Shape.tuple(padding))
                .with("window", brief.apply(size))
                .with("stride", brief.apply(stride))
                .with("padding", brief.apply(padding));
    }

    private static Operation convolution(Arguments call) {
        Term x = call.tensor("x");
        Term k = call.tensor("k");
        boolean plane = x.rank() == 2 && k.rank() == 2;
        if (!plane
                && !((x.rank() == 3 || x.rank() == 4)
                        && k.rank() == 4
                        && x.shape().length(-3) == k.shape().length(1))) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "conv2d takes (H, W) with a kernel (kh, kw), or (C, H, W) or (N, C, H, W) with a kernel (O, C, kh, kw), not "
                            + x.shape() + " and " + k.shape() + ".");
        }
        int[] size = {k.shape().length(-2), k.shape().length(-1)};
        int[] stride = pair(call, "stride", 1);
        int[] padding = padding(call, size, stride);
        Windows windows = new Windows(x.shape(), size, stride, padding);
        Shape shape = plane
                ? windows.shape()
                : windows.shape().with(x.rank() - 3, k.shape().length(0));
        Layout layout = (plane ? PLANE : x.rank() == 3 ? CHANNELS : BATCH)
                .get(stride[0] + stride[1] + padding[0] + padding[1] == 2 ? 0 : 1);
        UnaryOperator<Term.Application> described = geometry(x, size, stride, padding);
        long perOutput = 4 * k.shape().size() / (plane ? 1 : k.shape().length(0));
        long work = perOutput * shape.size();
        return Operation.of(
                described
                        .apply(Term.apply(
                                layout.correlate(),
                                shape,
                                values -> windows.correlate(values[0], values[1], shape),
                                x,
                                k))
                        .costing(perOutput),
                (site, occurrence) -> described.apply(
                        occurrence == 0
                                ? Term.apply(
                                                layout.spread(),
                                                x.shape(),
                                                values -> windows.spread(values[0], values[1]),
                                                site.incoming(),
                                                k)
                                        .costing(work / x.shape().size())
                                : Term.apply(
                                                layout.collect(),
                                                k.shape(),
                                                values -> windows.weightedSum(values[0], values[1], k.shape()),
                                                site.incoming(),
                                                x)
                                        .costing(work / k.shape().size())));
    }

    private static Operation pooling(Arguments call) {
        Term x = call.tensor("x");
        if (x.rank() < 2) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "max_pool2d takes an image with rows and columns, not shape " + x.shape() + ".");
        }
        int[] size = pair(call, "size", 1);
        int[] stride = call.has("stride") ? pair(call, "stride", 1) : size;
        Windows windows = new Windows(x.shape(), size, stride, new int[2]);
        UnaryOperator<Term.Application> described = geometry(x, size, stride, new int[2]);
        // The rule and the test for ties each walk the windows again.
        long work = 16L * size[0] * size[1];
        return Operation.of(
                        described
                                .apply(Term.apply(
                                        POOL,
                                        windows.shape(),
                                        values -> values[0].gathered(windows.maxima(values[0], true), windows.shape()),
                                        x))
                                .costing(work),
                        (site, occurrence) -> described.apply(Term.apply(
                                UNPOOL,
                                x.shape(),
                                values -> values[0].scattered(windows.maxima(values[1], true), x.shape()),
                                site.incoming(),
                                x)))
                .kinked((site, frame) -> !Arrays.equals(
                        windows.maxima(frame.operand(0), true), windows.maxima(frame.operand(0), false)));
    }
}
