package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.graph.GraphBuilder;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.operation.Catalog;
import org.stepgrad.engine.operation.Definition;
import org.stepgrad.engine.operation.Operation;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/** Binds items to an operation's parameters and adds the result to the graph. */
final class Calls {
    private final Source source;
    private final GraphBuilder graph;
    private final Limits limits;
    private final KnownNumbers numbers;
    // Nested tuples can name each other, so that a short program stands for exponentially many items.
    private final IdentityHashMap<List<Item>, Node> collected = new IdentityHashMap<>();
    private int depth;
    private long operands;

    Calls(Source source, GraphBuilder graph, Limits limits) {
        this.source = source;
        this.graph = graph;
        this.limits = limits;
        this.numbers = new KnownNumbers(source);
    }

    KnownNumbers numbers() {
        return numbers;
    }

    Limits limits() {
        return limits;
    }

    Value constant(String spelling, Given value, Placed place) {
        return new Value(graph.constant(spelling, value), place);
    }

    Value number(int value, Placed place) {
        return constant(Integer.toString(value), new Given(NdArray.scalar(value)), place);
    }

    /** Applies the operation that the catalog lists under a name. */
    Value apply(String operation, Placed place, Item... positional) {
        List<Item.Argument> arguments = new ArrayList<>(positional.length);
        for (Item item : positional) {
            arguments.add(new Item.Argument(item));
        }
        return apply(Catalog.get(operation), arguments, place);
    }

    Value apply(Definition definition, List<Item.Argument> arguments, Placed place) {
        Operation shared = definition.onNumbers();
        List<Node> numbers = shared == null
                ? null
                : singleNumbers(arguments, definition.parameters().size());
        if (shared != null && numbers != null) {
            return added(definition, shared, numbers, place);
        }
        Binding binding = new Binding(definition, arguments, place, this, source);
        try {
            return added(definition, definition.bind(binding), binding.nodes(), place);
        } catch (Refusal refusal) {
            boolean misfit = refusal.code().equals(Refusal.SHAPE_MISMATCH)
                    && refusal.marks().isEmpty();
            throw misfit
                    ? ShapeErrors.explained(source, definition, binding.operands(), refusal.detail())
                    : source.located(refusal, place);
        }
    }

    /** The operands, if the arguments are just so many single numbers with no keywords. */
    private static @Nullable List<Node> singleNumbers(List<Item.Argument> arguments, int count) {
        List<Node> nodes = new ArrayList<>(count);
        for (Item.Argument argument : arguments) {
            if (!(argument.item() instanceof Value value
                    && value.node().shape().isScalar()
                    && argument.keyword().isEmpty())) {
                return null;
            }
            nodes.add(value.node());
        }
        return nodes.size() == count ? nodes : null;
    }

    private Value added(Definition definition, Operation operation, List<Node> operands, Placed place) {
        try {
            return new Value(graph.apply(definition, operation, operands, source.span(place)), place);
        } catch (Refusal refusal) {
            throw source.located(refusal, place);
        }
    }

    /** Whether a list's items are quantities of one shape, so that it is a tensor and not only the parts of a concat. */
    boolean isRegular(Item.Several list) {
        return !list.items().isEmpty()
                && list.items().stream()
                                .map(item -> tensor(item).node().shape())
                                .distinct()
                                .count()
                        == 1;
    }

    /** An item where a quantity is needed. */
    Value tensor(Item item) {
        // Equal calls share one operation, so the limit on operations alone would not bound the work of binding them.
        if (++operands > 40L * limits.operations()) {
            throw source.refusal(
                    Refusal.LIMIT_EXCEEDED,
                    item,
                    "The program repeats too much: its calls may have " + 40L * limits.operations()
                            + " operands in all.");
        }
        if (item instanceof Value value) {
            return value;
        } else if (item instanceof Item.Several list
                && list.square()
                && !list.items().isEmpty()) {
            Node node = collected.get(list.items());
            if (node == null) {
                if (++depth > Shape.MOST_AXES) {
                    throw source.located(Shape.tooManyAxes(), list);
                }
                node = apply("list", list, list).node();
                depth--;
                collected.put(list.items(), node);
            }
            return new Value(node, list);
        } else if (source.text(item).matches("\\(\\s*\\d+,\\d+\\s*\\)")) {
            String digits = source.text(item).replaceAll("[()\\s]", "");
            throw source.twoReadings(item, digits.replace(',', '.'), "[" + digits + "]");
        }
        throw source.refusal(
                Refusal.INVALID_ARGUMENT,
                item,
                "Expected a number or a tensor, but found " + source.quoted(item) + "."
                        + (item instanceof Item.Several ? " A vector is written with at least one value in [ ]." : ""));
    }
}
