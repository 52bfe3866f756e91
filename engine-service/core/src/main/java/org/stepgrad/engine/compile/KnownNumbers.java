package org.stepgrad.engine.compile;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;

/** Works out the few numbers that must be known to build the graph: axes, lengths and the bounds of slices. */
final class KnownNumbers {
    // An axis or a length comes from a little arithmetic; anything larger would be evaluation before the limits are
    // checked.
    private static final int MOST_ELEMENTS = 64;

    private final Source source;
    private final Map<Node, NdArray> known = new HashMap<>();

    KnownNumbers(Source source) {
        this.source = source;
    }

    /** One whole number; {@code what} starts the message if it is anything else. */
    int integer(Item item, String what) {
        if (!(item instanceof Value value) || !value.node().shape().isScalar()) {
            throw notWhole(item, what);
        }
        return integers(item, what)[0];
    }

    int[] integers(Item item, String what) {
        if (item instanceof Item.Several several) {
            return several.items().stream()
                    .mapToInt(each -> integer(each, what))
                    .toArray();
        }
        NdArray numbers =
                item instanceof Value value && value.node().shape().rank() <= 1 ? evaluate(value.node()) : null;
        if (numbers == null || numbers.any(number -> number != Math.rint(number) || Double.isInfinite(number))) {
            throw notWhole(item, what);
        }
        return Arrays.stream(numbers.elements())
                .mapToInt(number -> (int) number)
                .toArray();
    }

    private Refusal notWhole(Item item, String what) {
        return source.refusal(
                Refusal.INVALID_ARGUMENT,
                item,
                what + " must be a whole number that is known in advance, and " + source.quoted(item) + " is not.");
    }

    private @Nullable NdArray evaluate(Node wanted) {
        Deque<Node> pending = new ArrayDeque<>(List.of(wanted));
        while (!pending.isEmpty()) {
            Node node = pending.element();
            if (node.shape().size() > MOST_ELEMENTS) {
                return null;
            }
            // A length needs only its operand's shape.
            List<Node> needed = node.is("len") || known.containsKey(node)
                    ? List.of()
                    : node.operands().stream()
                            .filter(operand -> !known.containsKey(operand))
                            .toList();
            if (needed.isEmpty()) {
                known.computeIfAbsent(
                        pending.pop(),
                        ready -> !ready.isComputed()
                                ? ready.given()
                                : ready.operation()
                                        .forward()
                                        .evaluate(new Frame(
                                                ready.operands().stream()
                                                        .map(known::get)
                                                        .toArray(NdArray[]::new),
                                                null,
                                                null)));
            }
            needed.forEach(pending::push);
        }
        return known.get(wanted);
    }
}
