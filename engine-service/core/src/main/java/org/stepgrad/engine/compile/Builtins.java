package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.stepgrad.engine.compile.Item.Argument;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.language.Library;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.operation.Catalog;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Quantity;

/** What Python and its libraries offer beside the catalog's operations: attributes, ranges and array constructors. */
final class Builtins {
    private static final Set<String> NAMES = Set.of("range", "arange", "array", "asarray", "tensor", "rand", "randn");

    private final Source source;
    private final Calls calls;

    Builtins(Source source, Calls calls) {
        this.source = source;
        this.calls = calls;
    }

    static boolean isFunction(String name) {
        return Catalog.function(name) != null || NAMES.contains(name);
    }

    /** {@code .T}, {@code .mT} and {@code .shape}. */
    Item attribute(Value base, String name, Placed suffix, Placed whole) {
        int rank = base.node().shape().rank();
        return switch (name) {
            case "T" -> calls.apply("transpose", whole, base);
            case "mT" -> swapped(base, -2, -1, whole);
            case "shape" ->
                new Item.Several(
                        IntStream.range(0, rank)
                                .<Item>mapToObj(axis -> calls.apply("len", whole, base, calls.number(axis, whole)))
                                .toList(),
                        false,
                        whole.start(),
                        whole.end());
            default ->
                throw source.refusal(
                        Refusal.SYNTAX_ERROR,
                        suffix,
                        "A tensor has .T and .shape, but no ." + name + "."
                                + (isFunction(name) ? " To call the function, write ." + name + "()." : ""));
        };
    }

    /** The tensor with two axes exchanged. */
    Item swapped(Value tensor, int first, int second, Placed place) {
        Shape shape = tensor.node().shape();
        List<Item> order = new ArrayList<>();
        IntStream.range(0, shape.rank()).forEach(axis -> order.add(calls.number(axis, place)));
        try {
            Collections.swap(order, shape.checkedAxis(first), shape.checkedAxis(second));
        } catch (Refusal refusal) {
            throw source.located(refusal, place);
        }
        return calls.apply("transpose", place, tensor, new Item.Several(order, false, place.start(), place.end()));
    }

    /** A call of anything that the catalog does not list. */
    Item call(Library library, String function, List<Argument> arguments, Placed place) {
        boolean method = library == Library.METHOD;
        Item first = arguments.isEmpty() ? null : arguments.get(0).item();
        if (first != null
                && !method
                && (function.equals("range") || function.equals("arange"))
                && !(library == Library.TORCH && function.equals("range"))) {
            return range(arguments, place);
        } else if (first != null
                && arguments.size() == 1
                && (function.equals("array")
                        || function.equals("asarray")
                        || (method && function.equals("backward")))) {
            return calls.tensor(first).at(place);
        } else if (first != null && function.equals("tensor")) {
            // torch.tensor copies values and cuts them from the graph.
            return calls.tensor(first).node().role() == Quantity.Role.CONSTANT
                    ? first.at(place)
                    : calls.apply("detach", place, first);
        } else if (first != null && method && function.equals("t") && arguments.size() == 1) {
            return calls.apply("transpose", place, first);
        } else if (first != null && method && function.equals("size")) {
            return arguments.size() == 1
                    ? attribute(calls.tensor(first), "shape", place, place)
                    : calls.apply(Catalog.get("len"), arguments, place);
        } else if (NAMES.contains(function)) {
            throw source.refusal(
                    Refusal.INVALID_ARGUMENT,
                    place,
                    function.startsWith("rand")
                            ? "Random values are inputs, and need a line of their own with plain lengths, as in W = "
                                    + function + "(3, 2)."
                            : function + " is not supported with these arguments.");
        }
        int name = source.text().indexOf(function, method && first != null ? first.end() : place.start());
        throw Suggestions.unknownFunction(
                source, function, name < 0 ? place : new Placed.Place(name, name + function.length()));
    }

    private Item range(List<Argument> arguments, Placed place) {
        int[] given = arguments.stream()
                .mapToInt(argument -> calls.numbers().integer(argument.item(), "An argument of range"))
                .toArray();
        int from = given.length > 1 ? given[0] : 0;
        int step = given.length > 2 ? given[2] : 1;
        double count = Math.ceil((given[Math.min(1, given.length - 1)] - (double) from) / step);
        if (given.length > 3 || step == 0 || count < 1) {
            throw source.refusal(
                    Refusal.INVALID_ARGUMENT,
                    place,
                    "range takes an end, or a start, an end and a step, and must hold at least one number.");
        } else if (count > calls.limits().tensorElements()) {
            throw source.refusal(
                    Refusal.LIMIT_EXCEEDED,
                    place,
                    "A tensor may have at most " + calls.limits().tensorElements() + " elements.");
        }
        Shape shape = Shape.of((int) count);
        String spelling = "range" + Shape.tuple(given).replace(",)", ")");
        return calls.constant(
                spelling,
                new Given(
                        shape,
                        () -> new NdArray(
                                shape,
                                IntStream.range(0, shape.length(0))
                                        .mapToDouble(i -> from + (double) i * step)
                                        .toArray())),
                place);
    }
}
