package org.stepgrad.engine.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.explain.Explanation;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Tensor;

/** Lets each operation of an order push the adjoint that it holds at its turn, by the engine's own rules. */
public final class Replayer {
    // A few milliseconds.
    private static final long SMALL_WORK = 2_000_000;

    private final Graph graph;
    private final Evaluation evaluation;
    private final Map<Node, Set<Node>> users;
    private final Map<Node, BackwardPlan.Stage> waiting = new LinkedHashMap<>();
    private final Map<Node, NdArray> held = new HashMap<>();

    private Replayer(Explanation explanation) {
        graph = explanation.graph();
        BackwardPlan plan = Objects.requireNonNull(explanation.plan());
        users = Orders.users(plan);
        evaluation = new Evaluation(graph);
        evaluation.forward();
        plan.stages().forEach(stage -> waiting.put(stage.through(), stage));
        held.put(graph.output(), explanation.seed());
    }

    public static Replay replay(Engine engine, ReplayRequest request) {
        return replay(prepare(engine, request), request);
    }

    /** Null if it is more work than a lesson's graph, in which case none of that is done. */
    public static @Nullable Replay replayIfSmall(Engine engine, ReplayRequest request) {
        Explanation explanation = prepare(engine, request);
        return explanation.work() <= SMALL_WORK ? replay(explanation, request) : null;
    }

    private static Explanation prepare(Engine engine, ReplayRequest request) {
        return engine.prepare(new ExplainRequest(
                request.expression(), request.inputs(), null, request.wrt(), request.seed(), null, null));
    }

    private static Replay replay(Explanation explanation, ReplayRequest request) {
        List<Node> order = Orders.read(explanation.graph(), request.order());
        Replayer replayer = new Replayer(explanation);
        List<Replay.Push> pushes = new ArrayList<>();
        order.forEach(node -> pushes.add(replayer.push(node)));
        return replayer.outcome(pushes, explanation.run());
    }

    private NdArray held(Node node) {
        return held.computeIfAbsent(node, empty -> NdArray.filled(node.shape(), 0));
    }

    private Replay.Push push(Node node) {
        BackwardPlan.Stage stage = waiting.remove(node);
        Frame frame = evaluation.frame(node, held(node));
        List<Replay.Sent> sent = new ArrayList<>();
        for (BackwardPlan.Edge edge : stage == null ? List.<BackwardPlan.Edge>of() : stage.edges()) {
            NdArray contribution = edge.rule().contribution().evaluate(frame);
            held.merge(edge.target(), contribution, Algebra::add);
            sent.add(new Replay.Sent(edge.occurrence(), edge.target().id(), contribution));
        }
        List<String> waitingFor = users.getOrDefault(node, Set.of()).stream()
                .filter(waiting::containsKey)
                .map(Node::id)
                .toList();
        return new Replay.Push(node.id(), frame.incoming(), waitingFor, sent);
    }

    private Replay outcome(List<Replay.Push> pushes, Computation document) {
        Captions captions = new Captions(document);
        Map<String, Tensor> gradients = new LinkedHashMap<>();
        Map<String, Tensor> correct = new LinkedHashMap<>();
        List<Replay.State> states = new ArrayList<>();
        for (Node node : graph.nodes()) {
            Tensor adjoint = document.quantity(node.id()).adjoint();
            if (node.role() == Quantity.Role.INPUT && adjoint != null) {
                gradients.put(node.id(), held(node));
                correct.put(node.id(), adjoint);
            }
            if (node.role() != Quantity.Role.CONSTANT) {
                states.add(new Replay.State(
                        node.id(),
                        node.isComputed() ? captions.formula(node.id()) : null,
                        Captions.operands(node),
                        evaluation.value(node),
                        adjoint == null ? null : held(node),
                        adjoint));
            }
        }
        return new Replay(
                pushes.stream()
                        .filter(push -> !push.waitingFor().isEmpty())
                        .map(Replay.Push::node)
                        .toList(),
                pushes,
                gradients,
                correct,
                waiting.keySet().stream().map(Node::id).toList(),
                document.output(),
                captions.objective(),
                states);
    }
}
