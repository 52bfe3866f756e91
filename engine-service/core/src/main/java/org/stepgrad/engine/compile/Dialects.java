package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.compile.Item.Argument;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.language.Library;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.operation.Catalog;
import org.stepgrad.engine.operation.Definition;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/**
 * Rewrites calls as NumPy and PyTorch spell them into ours. Where a library means something else by a name, the call
 * gets that meaning or a message, and never ours silently.
 */
final class Dialects {
    private static final Set<String> LOSSES =
            Set.of("mse", "cross_entropy", "binary_cross_entropy", "binary_cross_entropy_with_logits");
    private static final Map<String, String> KEYWORDS = Map.ofEntries(
            Map.entry("dim", "axis"),
            Map.entry("keepdim", "keepdims"),
            Map.entry("dims", "axes"),
            Map.entry("correction", "ddof"),
            Map.entry("negative_slope", "slope"),
            Map.entry("min", "lo"),
            Map.entry("max", "hi"),
            Map.entry("a_min", "lo"),
            Map.entry("a_max", "hi"),
            Map.entry("kernel_size", "size"),
            Map.entry("num_classes", "classes"),
            Map.entry("newshape", "shape"));

    private final Source source;
    private final Calls calls;
    private final Builtins builtins;
    private final boolean usesTorch;

    Dialects(Source source, Calls calls, Builtins builtins, boolean usesTorch) {
        this.builtins = builtins;
        this.source = source;
        this.calls = calls;
        this.usesTorch = usesTorch;
    }

    /** A call; for a method, the receiver is the first argument. */
    Item call(Library library, String function, List<Argument> written, Placed place) {
        Definition definition = Catalog.function(function);
        if (definition == null) {
            return builtins.call(library, function, renamed(written), place);
        }
        boolean probablyTorch = library == Library.METHOD
                && (usesTorch
                        || written.stream()
                                .anyMatch(argument -> argument.keyword().equals("dim")
                                        || argument.keyword().equals("keepdim")));
        Call call = new Call(library, probablyTorch, function, definition, renamed(written), place);
        Item other = call.arguments.isEmpty() ? null : otherMeaning(call);
        return other != null ? other : calls.apply(definition, call.arguments, place);
    }

    private static List<Argument> renamed(List<Argument> written) {
        List<Argument> arguments = new ArrayList<>(written.size());
        for (Argument argument : written) {
            if (argument.keyword().isEmpty()) {
                arguments.add(argument);
            } else if (!argument.keyword().equals("inplace") || !argument.item().isWord("False")) {
                arguments.add(
                        new Argument(KEYWORDS.getOrDefault(argument.keyword(), argument.keyword()), argument.item()));
            }
        }
        return arguments;
    }

    /** One call while its arguments are rewritten. */
    private record Call(
            Library library,
            boolean probablyTorch,
            String spelling,
            Definition definition,
            List<Argument> arguments,
            Placed place) {
        int positional() {
            return (int) arguments.stream()
                    .takeWhile(argument -> argument.keyword().isEmpty())
                    .count();
        }

        Item item(int position) {
            return arguments.get(position).item();
        }

        boolean has(String keyword) {
            return arguments.stream().anyMatch(argument -> argument.keyword().equals(keyword));
        }

        /** Removes and returns the argument at a position or with a keyword. */
        @Nullable
        Item take(int position, String keyword) {
            int found = position < positional()
                    ? position
                    : arguments.stream().map(Argument::keyword).toList().indexOf(keyword);
            return found < 0 ? null : arguments.remove(found).item();
        }

        boolean isTorch() {
            return library == Library.TORCH;
        }
    }

    /** Returns the result if the call is another operation; otherwise rewrites its arguments and returns null. */
    private @Nullable Item otherMeaning(Call call) {
        String name = call.definition.name();
        switch (name) {
            case "max", "min" -> {
                return extreme(call);
            }
            case "transpose" -> {
                return transpose(call);
            }
            case "reshape" -> gather(call, 1);
            case "zeros", "ones" -> gather(call, 0);
            case "var", "std" -> correction(call);
            case "norm" -> order(call);
            case "softmax", "log_softmax" -> implicitAxis(call);
            case "layer_norm" -> normalisedShape(call);
            case "conv2d" ->
                refuseGiven(
                        call.isTorch() ? call.take(2, "bias") : null,
                        "F.conv2d's bias is not supported. Add it afterwards, as in conv2d(x, k) + b[:, None, None].");
            default -> {}
        }
        if (LOSSES.contains(name)) {
            loss(call);
        }
        return null;
    }

    private void refuseGiven(@Nullable Item item, String detail) {
        if (item != null && !item.isWord("None")) {
            throw source.refusal(Refusal.INVALID_ARGUMENT, item, detail);
        }
    }

    private int rank(Item item) {
        return calls.tensor(item).node().shape().rank();
    }

    /** A bare max(a, b) is elementwise; NumPy's second argument is the axis; PyTorch's can be either. */
    private @Nullable Item extreme(Call call) {
        boolean alongAxis = call.has("axis")
                || (call.positional() > 1 && source.text(call.item(1)).matches("-?\\d+"));
        boolean reduction = call.spelling.startsWith("a");
        if ((call.isTorch() || call.probablyTorch) && alongAxis && !reduction) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    call.place,
                    "Along an axis, PyTorch's " + call.definition.name()
                            + " returns both values and indices. For the values, write " + call.definition.name()
                            + "(x, axis=…).");
        }
        if (call.positional() < 2
                || reduction
                || !(call.library == Library.NONE || call.isTorch() || call.probablyTorch)) {
            return null;
        }
        refuseGiven(
                call.arguments.size() > call.positional() ? call.item(call.positional()) : null,
                "With two operands, " + call.spelling + " compares element by element and takes no keywords.");
        Item result = call.item(0);
        for (int i = 1; i < call.positional(); i++) {
            result = calls.apply(call.definition.name() + "imum", call.place, result, call.item(i));
        }
        return result;
    }

    /** PyTorch's transpose swaps two axes, and NumPy's lists them all. */
    private @Nullable Item transpose(Call call) {
        if (call.positional() == 3 && call.spelling.equals("transpose") && call.library != Library.NUMPY) {
            int first = calls.numbers().integer(call.item(1), "An axis");
            int second = calls.numbers().integer(call.item(2), "An axis");
            if (!call.isTorch() && !call.probablyTorch && rank(call.item(0)) == 2 && first == 0 && second == 1) {
                throw source.refusal(
                        Refusal.AMBIGUOUS,
                        call.place,
                        "transpose(0, 1) swaps the axes in PyTorch, and leaves them in place in NumPy. To swap them, write .T.");
            }
            return builtins.swapped(calls.tensor(call.item(0)), first, second, call.place);
        }
        gather(call, 1);
        return null;
    }

    /** {@code x.reshape(3, 2)} is {@code reshape(x, (3, 2))}. */
    private static void gather(Call call, int from) {
        if (call.positional() > from + 1) {
            List<Argument> loose = call.arguments.subList(from, call.positional());
            Item tuple = new Item.Several(
                    loose.stream().map(Argument::item).toList(),
                    false,
                    loose.get(0).item().start(),
                    loose.get(loose.size() - 1).item().end());
            loose.clear();
            call.arguments.add(from, new Argument(tuple));
        }
    }

    /** PyTorch divides by n − 1 unless told otherwise. */
    private void correction(Call call) {
        Item unbiased = call.take(call.isTorch() || call.probablyTorch ? 2 : Integer.MAX_VALUE, "unbiased");
        if (unbiased != null && !unbiased.isWord("True") && !unbiased.isWord("False")) {
            throw source.refusal(Refusal.INVALID_ARGUMENT, unbiased, "unbiased must be True or False.");
        } else if (unbiased != null || (call.isTorch() && !call.has("ddof"))) {
            call.arguments.add(new Argument(
                    "ddof", calls.number(unbiased != null && unbiased.isWord("False") ? 0 : 1, call.place)));
        } else if (call.probablyTorch && !call.has("ddof")) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    call.place,
                    "." + call.spelling + "() divides by n - 1 in PyTorch, and by n in NumPy. Add ddof=1 or ddof=0.");
        }
    }

    /** The libraries' second argument of norm is its order. */
    private void order(Call call) {
        if (call.library == Library.NONE
                && call.positional() == 2
                && rank(call.item(0)) > 0
                && source.text(call.item(1)).matches("[12]")) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    call.item(1),
                    "In norm(x, " + source.text(call.item(1))
                            + ") the number could be an axis or the order of the norm. Write axis=…, or norm(x) for the 2-norm, or sum(abs(x)) for the 1-norm.");
        }
        Item order = call.take(call.library == Library.NONE ? Integer.MAX_VALUE : 1, call.has("p") ? "p" : "ord");
        // The 2-norm of a matrix is its largest singular value in the linalg modules.
        boolean ofVectors = rank(call.item(0)) <= 1
                || call.positional() > 1
                || call.arguments.stream()
                        .anyMatch(argument -> argument.keyword().equals("axis") && argument.item() instanceof Value);
        boolean euclidean = order != null
                && ((order instanceof Item.Word word && word.text().equals("fro"))
                        || (ofVectors && source.text(order).equals("2")));
        refuseGiven(
                euclidean ? null : order,
                "Only the Euclidean norm of the elements is supported, which is norm(x). For the 1-norm, write sum(abs(x)).");
    }

    private void implicitAxis(Call call) {
        if (call.isTorch() && call.arguments.size() == 1 && rank(call.item(0)) > 2) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    call.place,
                    "Without dim, PyTorch does not use the last axis of a tensor with three or more. Add dim=….");
        }
    }

    /** F.layer_norm(x, shape, weight, bias, eps). */
    private void normalisedShape(Call call) {
        Item shape = call.isTorch() ? call.take(1, "normalized_shape") : null;
        if (shape == null) {
            return;
        }
        Shape given = calls.tensor(call.item(0)).node().shape();
        refuseGiven(
                !given.isScalar()
                                && Arrays.equals(
                                        calls.numbers().integers(shape, "normalized_shape"),
                                        new int[] {given.length(-1)})
                        ? null
                        : shape,
                "layer_norm works on the last axis alone, so the shape must be that axis's length.");
        for (String parameter : List.of("weight", "bias")) {
            refuseGiven(call.take(1, parameter), "Write the weight and bias out, as in layer_norm(x) * gamma + beta.");
        }
    }

    private void loss(Call call) {
        if (call.isTorch()) {
            refuseGiven(call.take(2, "weight"), "PyTorch's third argument, such as class weights, is not supported.");
        }
        if (!call.definition.is("cross_entropy") || call.positional() < 2) {
            return;
        }
        if (call.library == Library.NONE) {
            LabelOrder.check(source, calls.tensor(call.item(0)), calls.tensor(call.item(1)), call.place);
        } else if (call.isTorch() && rank(call.item(0)) > 2 && !call.has("axis")) {
            call.arguments.add(new Argument("axis", calls.number(1, call.place)));
        }
    }
}
