package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.explain.Explanation;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;

/** An exercise, compiled: every entry of its two passes in the order of the trace, and those that are asked for. */
final class Sheet {
    // Far past what anyone works by hand, and small enough that marking never has to wait in line with large jobs.
    private static final int MOST_OPERATIONS = 100;
    private static final int MOST_OCCURRENCES = 250;
    private static final int MOST_ELEMENTS = 20_000;
    private static final int MOST_WORK = 400_000;
    private static final int LONGEST_TEXT = 10_000;
    private static final int WORK_PER_ENTRY = 100;

    private final Exercise exercise;
    private final Limits limits;
    private final InputRanges ranges;
    private final Explanation explanation;
    private final BackwardPlan plan;
    private final Tolerance tolerance;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Node, Entry> adjoints = new HashMap<>();
    private final List<BitSet> upstream = new ArrayList<>();
    private final List<BitSet> readers = new ArrayList<>();
    private final Map<Integer, Term> rules = new HashMap<>();
    private final Asked asked;
    private final long work;

    Sheet(Exercise exercise, Limits engine) {
        this.exercise = exercise;
        limits = new Limits(
                Math.min(engine.expressionLength(), LONGEST_TEXT),
                engine.operations(),
                engine.nesting(),
                Math.min(engine.tensorElements(), MOST_ELEMENTS),
                engine.documentBytes(),
                engine.work(),
                engine.training());
        tolerance = Objects.requireNonNullElse(exercise.tolerance(), Tolerance.DEFAULT)
                .checked();
        ranges = new InputRanges(exercise.inputs(), limits);
        explanation = explain(ranges.samples());
        plan = Objects.requireNonNull(explanation.plan());
        require(Objects.requireNonNullElse(exercise.text(), "").length(), LONGEST_TEXT, "characters of text");
        require(graph().operations().size(), MOST_OPERATIONS, "operations");
        require(graph().inputs().size(), MOST_OCCURRENCES, "inputs");
        require(
                graph().operations().stream()
                        .mapToLong(node -> node.operands().size())
                        .sum(),
                MOST_OCCURRENCES,
                "operands in all");
        list();
        require(
                entries.stream().mapToLong(entry -> entry.shape().size()).sum(),
                MOST_ELEMENTS,
                "numbers in its two passes");
        work = graph().forwardCost().work() + plan.cost().work() + (long) WORK_PER_ENTRY * entries.size();
        require(work, MOST_WORK, "arithmetic operations in its two passes");
        asked = Asked.of(exercise, entries, plan);
    }

    private static void require(long count, int most, String what) {
        if (count > most) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "An exercise may have at most " + most + " " + what + ", and this one has " + count + ".");
        }
    }

    private Explanation explain(Map<String, Given> inputs) {
        return new Explanation(
                new ExplainRequest(
                        exercise.expression(),
                        inputs,
                        null,
                        exercise.wrt(),
                        exercise.seed(),
                        exercise.learningRate(),
                        null),
                limits);
    }

    private void list() {
        for (Node node : graph().nodes()) {
            add(
                    Question.Kind.VALUE,
                    node,
                    null,
                    node.shape(),
                    node.operands().stream().map(Node::index).toList());
        }
        adjoints.put(
                graph().output(),
                add(
                        Question.Kind.ADJOINT,
                        graph().output(),
                        null,
                        graph().output().shape(),
                        List.of()));
        Map<Node, List<Integer>> received = new HashMap<>();
        for (BackwardPlan.Stage stage : plan.stages()) {
            for (BackwardPlan.Edge edge : stage.edges()) {
                received.computeIfAbsent(edge.target(), target -> new ArrayList<>())
                        .add(listEdge(stage.through(), edge).index());
            }
            for (BackwardPlan.Edge edge : stage.edges()) {
                Node target = edge.target();
                List<Integer> contributions = Objects.requireNonNull(received.get(target));
                if (contributions.size() == plan.contributions(target) && !adjoints.containsKey(target)) {
                    adjoints.put(target, add(Question.Kind.ADJOINT, target, null, target.shape(), contributions));
                }
            }
        }
        for (Node input : graph().inputs()) {
            if (exercise.learningRate() != null && plan.contributions(input) > 0) {
                add(
                        Question.Kind.UPDATE,
                        input,
                        null,
                        input.shape(),
                        List.of(adjoint(input).index()));
            }
        }
    }

    /** A contribution comes straight after its local derivative, if it has one. */
    private Entry listEdge(Node through, BackwardPlan.Edge edge) {
        Term local = edge.rule().local();
        List<Integer> needs = new ArrayList<>(List.of(adjoint(through).index()));
        if (local == null) {
            needs.addAll(read(through, edge.rule().contribution()));
        } else {
            needs.add(add(Question.Kind.LOCAL, through, edge, local.shape(), read(through, local))
                    .index());
        }
        rules.put(entries.size(), Terms.overLocal(edge.rule()));
        return add(Question.Kind.CONTRIBUTION, through, edge, edge.target().shape(), needs);
    }

    /** The values that a rule reads. */
    private static List<Integer> read(Node through, Term rule) {
        return Terms.leaves(rule)
                .flatMap(leaf -> leaf instanceof Term.Operand operand
                        ? Stream.of(through.operands().get(operand.occurrence()))
                        : leaf instanceof Term.Result ? Stream.of(through) : Stream.empty())
                .map(Node::index)
                .distinct()
                .toList();
    }

    private Entry add(
            Question.Kind kind, Node node, BackwardPlan.@Nullable Edge edge, Shape shape, List<Integer> needs) {
        Entry entry = new Entry(entries.size(), kind, node, edge, shape, needs);
        BitSet before = new BitSet();
        for (int need : needs) {
            before.set(need);
            before.or(upstream.get(need));
            readers.get(need).set(entry.index());
        }
        readers.add(new BitSet());
        upstream.add(before);
        entries.add(entry);
        return entry;
    }

    Exercise exercise() {
        return exercise;
    }

    Limits limits() {
        return limits;
    }

    InputRanges ranges() {
        return ranges;
    }

    Graph graph() {
        return explanation.graph();
    }

    BackwardPlan plan() {
        return plan;
    }

    NdArray seed() {
        return explanation.seed();
    }

    Tolerance tolerance() {
        return tolerance;
    }

    List<Entry> entries() {
        return entries;
    }

    Asked asked() {
        return asked;
    }

    /** What one working takes, in the units of {@link Explanation#work()}. */
    long work() {
        return work;
    }

    Entry adjoint(Node node) {
        return Objects.requireNonNull(adjoints.get(node));
    }

    /** A contribution's rule, which reads the local derivative that was carried on in place of working it out. */
    Term rule(Entry contribution) {
        return Objects.requireNonNull(rules.get(contribution.index()));
    }

    /** The indexes of the entries that need one, for reading. */
    BitSet readers(Entry entry) {
        return readers.get(entry.index());
    }

    /** Whether one entry is worked out from another, however indirectly. */
    boolean dependsOn(int later, int earlier) {
        return upstream.get(later).get(earlier);
    }

    /** The step document of one variant. */
    Computation document(Map<String, NdArray> inputs) {
        Map<String, Given> given = new LinkedHashMap<>();
        inputs.forEach((name, value) -> given.put(name, new Given(value)));
        return explain(given).run();
    }
}
