package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.replay.Orders;

/** Marks an order. Any order in which nothing goes too early is right. */
final class OrderQuestions {
    private OrderQuestions() {}

    /** One of the right orders. */
    static List<Node> solution(Sheet sheet, String id) {
        return id.equals(Asked.FORWARD_ORDER)
                ? sheet.graph().operations()
                : sheet.plan().stages().stream()
                        .map(BackwardPlan.Stage::through)
                        .toList();
    }

    /** A right order and up to three wrong ones: two with neighbours swapped, and the reverse. */
    static List<AnswerKey.Ordering> choices(Sheet sheet, String id) {
        List<Node> right = solution(sheet, id);
        Function<List<Node>, AnswerKey.Ordering> marked = order -> new AnswerKey.Ordering(
                order.stream().map(Node::id).toList(), mark(sheet, id, order).feedback());
        List<Node> reversed = new ArrayList<>(right);
        Collections.reverse(reversed);
        Stream<AnswerKey.Ordering> swaps = IntStream.iterate(right.size() - 1, i -> i > 0, i -> i - 1)
                .mapToObj(i -> {
                    List<Node> swapped = new ArrayList<>(right);
                    Collections.swap(swapped, i - 1, i);
                    return marked.apply(swapped);
                })
                .filter(ordering -> ordering.feedback() != null)
                .limit(2);
        return Stream.concat(Stream.of(right, reversed).map(marked), swaps)
                .distinct()
                .toList();
    }

    static Grading.Result mark(Sheet sheet, String id, List<Node> order) {
        if (order.isEmpty()) {
            return result(id, Verdict.UNANSWERED, null, null);
        }
        List<Node> solution = solution(sheet, id);
        List<String> missing = solution.stream()
                .filter(node -> !order.contains(node))
                .map(Node::id)
                .sorted()
                .toList();
        if (!missing.isEmpty()) {
            return result(id, Verdict.WRONG, "The order leaves out " + String.join(", ", missing) + ".", null);
        }
        boolean forward = id.equals(Asked.FORWARD_ORDER);
        Map<Node, Set<Node>> users = Orders.users(sheet.plan());
        Set<Node> waiting = new HashSet<>(solution);
        for (Node node : order) {
            for (Node needed : forward ? node.operands() : users.getOrDefault(node, Set.of())) {
                if (waiting.contains(needed)) {
                    return forward
                            ? result(
                                    id,
                                    Verdict.WRONG,
                                    node.id() + " is computed from " + needed.id()
                                            + ", which comes later in this order.",
                                    null)
                            : result(
                                    id,
                                    Verdict.WRONG,
                                    node.id() + " goes before its user " + needed.id()
                                            + ", so it pushes an incomplete adjoint.",
                                    Mistake.PROPAGATED_TOO_EARLY);
                }
            }
            waiting.remove(node);
        }
        return result(id, Verdict.CORRECT, null, null);
    }

    private static Grading.Result result(
            String id, Verdict verdict, @Nullable String feedback, @Nullable Mistake mistake) {
        return new Grading.Result(id, verdict, feedback, mistake, null, null, null, null, null);
    }
}
