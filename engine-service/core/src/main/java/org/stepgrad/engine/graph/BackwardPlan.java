package org.stepgrad.engine.graph;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.stepgrad.engine.formula.Cost;
import org.stepgrad.engine.operation.Rule;

/** The backward pass of a graph for some of its inputs: every rule, in the order that it is applied. */
public final class BackwardPlan {
    /** The rule for one operand occurrence. */
    public record Edge(int occurrence, Node target, Rule rule) {}

    /** One operation, with its operand occurrences that need a gradient. */
    public record Stage(Node through, List<Edge> edges) {}

    private final List<Stage> stages = new ArrayList<>();
    private final int[] contributions;

    public BackwardPlan(Graph graph, Collection<Node> inputs) {
        boolean[] varies = new boolean[graph.nodes().size()];
        inputs.forEach(input -> varies[input.index()] = true);
        List<Stage> candidates = new ArrayList<>();
        for (Node node : graph.operations()) {
            List<Edge> edges = new ArrayList<>(2);
            for (int occurrence = 0; occurrence < node.operands().size(); occurrence++) {
                Node operand = node.operands().get(occurrence);
                Rule rule = varies[operand.index()] ? node.operation().rule(occurrence) : null;
                if (rule != null) {
                    edges.add(new Edge(occurrence, operand, rule));
                }
            }
            if (!edges.isEmpty()) {
                varies[node.index()] = true;
                candidates.add(new Stage(node, edges));
            }
        }
        contributions = new int[varies.length];
        for (int i = candidates.size() - 1; i >= 0; i--) {
            Stage stage = candidates.get(i);
            if (stage.through().equals(graph.output()) || contributions(stage.through()) > 0) {
                stages.add(stage);
                stage.edges().forEach(edge -> contributions[edge.target().index()]++);
            }
        }
    }

    /** In reverse forward order. */
    public List<Stage> stages() {
        return stages;
    }

    /** How many contributions make up a node's adjoint; 0 if it has no gradient, or is the output. */
    public int contributions(Node node) {
        return contributions[node.index()];
    }

    /** What one backward pass takes. */
    public Cost cost() {
        Cost cost = new Cost();
        for (Stage stage : stages) {
            stage.edges().forEach(edge -> cost.add(edge.rule().contribution()));
        }
        return cost;
    }
}
