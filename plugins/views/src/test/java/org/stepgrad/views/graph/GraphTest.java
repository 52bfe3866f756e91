package org.stepgrad.views.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stepgrad.fixtures.Fixtures.explain;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.testkit.Samples;
import org.stepgrad.views.graph.Node.Kind;

class GraphTest {
    @Test
    void theCanonicalExampleHasTheElementsOfItsTrace() {
        Graph graph = graph(Samples.scalars(), Map.of());

        assertThat(labels(graph, Kind.INPUT)).containsExactly("x = 3", "y = 4");
        assertThat(labels(graph, Kind.OPERATION)).containsExactly("n1 = x · x", "n2 = n1 · y", "out = n2 + y + 2");
        assertThat(labels(graph, Kind.INTERMEDIATE)).containsExactly("n1 = 9", "n2 = 36");
        assertThat(labels(graph, Kind.OUTPUT)).containsExactly("Output\nout = 42");
        assertThat(labels(graph, Kind.SEED)).containsExactly("Seed\nout̄ = ∂out/∂out = 1");
        assertThat(labels(graph, Kind.DERIVATIVE))
                .containsExactly(
                        "∂out/∂n2 = 1",
                        "∂out/∂y = 1",
                        "∂n2/∂n1 = y = 4",
                        "∂n2/∂y = n1 = 9",
                        "∂n1/∂x = x = 3",
                        "∂n1/∂x = x = 3");
        assertThat(labels(graph, Kind.ADJOINT)).contains("x̄ = ∂out/∂x = 24", "y\u0304 = ∂out/∂y = 10");
        assertThat(graph.omission()).isEmpty();
        assertThat(graph.description()).contains("out = 42", "∂out/∂x = 24", "∂out/∂y = 10");
    }

    @Test
    void aCompactGraphHasEveryValueAndAdjointAndNoRule() {
        Graph graph = graph(Samples.scalars(), Map.of("detail", "compact"));

        assertThat(labels(graph, Kind.OPERATION))
                .containsExactly("n1 = x · x = 9", "n2 = n1 · y = 36", "out = n2 + y + 2");
        assertThat(labels(graph, Kind.ADJOINT)).containsExactly("n̄2 = 1", "n̄1 = 4", "y\u0304 = 10", "x̄ = 24");
        assertThat(graph.has(Kind.DERIVATIVE) || graph.has(Kind.INTERMEDIATE)).isFalse();
        assertThat(graph.edges())
                .filteredOn(edge -> edge.backward() && edge.from().kind() != Kind.SUM)
                .extracting(edge -> edge.from().quantity() + " to " + edge.to().quantity())
                .containsExactlyInAnyOrder("out to n2", "out to y", "n2 to n1", "n2 to y", "n1 to x", "n1 to x");
    }

    @Test
    void aSumStandsOnlyWhereContributionsMeet() {
        Graph graph = graph(Samples.scalars(), Map.of());

        assertThat(nodes(graph, Kind.SUM)).extracting(Node::quantity).containsExactlyInAnyOrder("x", "y");
        assertThat(contributionsTo(graph, "x")).containsExactly("12", "12");
        assertThat(contributionsTo(graph, "y")).containsExactly("1", "9");
        assertThat(contributionsTo(graph, "n1")).containsExactly("4");
    }

    @Test
    void eachOperandOccurrenceHasAnEdge() {
        Graph graph = graph(explain("x*x", "x=3"), Map.of());

        assertThat(graph.edges())
                .filteredOn(edge -> edge.to().kind() == Kind.OPERATION)
                .extracting(edge -> edge.from().quantity())
                .containsExactly("x", "x");
    }

    @Test
    void everyStepIsShownAndNoEdgeComesBeforeItsSource() {
        for (Computation document : List.of(Samples.scalars(), Samples.tensors(), Samples.forwardOnly())) {
            Graph graph = graph(document, Map.of());

            assertThat(graph.nodes().stream()
                            .flatMap(node -> node.steps().stream())
                            .distinct()
                            .sorted())
                    .containsExactlyElementsOf(
                            IntStream.range(0, document.steps().size()).boxed().toList());
            assertThat(graph.edges())
                    .allMatch(edge ->
                            edge.from().steps().isEmpty() || edge.from().steps().get(0) <= edge.step());
        }
    }

    @Test
    void forwardModeHasNoBackwardElement() {
        Graph graph = graph(Samples.forwardOnly(), Map.of());

        assertThat(graph.hasBackward()).isFalse();
        assertThat(graph.edges()).isNotEmpty().noneMatch(Edge::backward);
    }

    @Test
    void codeNotationIsAsciiAndNeverClaimsAFalseDerivative() {
        Graph graph = graph(Samples.scalars(), Map.of("notation", "code"));

        assertThat(labels(graph, Kind.DERIVATIVE)).contains("diff(n1 * y, y) = n1 = 9", "diff(n1, x) = x = 3");
        assertThat(graph.nodes()).allMatch(node -> node.label().plain().matches("\\p{ASCII}+"));
    }

    @Test
    void aRoundedValueSaysSo() {
        assertThat(labels(graph(explain("x/3", "x=1"), Map.of("precision", "2")), Kind.OUTPUT))
                .containsExactly("Output\nout ≈ 0.33");
    }

    @Test
    void aMatrixIsAGridOfItsValuesAndALargeOneAddsItsShape() {
        Graph graph = graph(explain("sum(A) + sum(B)", "A=[[1,2],[3,4]]\nB=zeros(20,30)"), Map.of());
        List<Value> values = nodes(graph, Kind.INPUT).stream()
                .map(node -> node.label().lines().get(0).value())
                .toList();

        assertThat(values.get(0).grids().get(0).rows()).containsExactly(List.of("1", "2"), List.of("3", "4"));
        assertThat(values).extracting(Value::shape).containsExactly("", "shape (20, 30)");
    }

    @Test
    void undoingABroadcastIsAVisibleSum() {
        assertThat(labels(graph(explain("v * s", "v=[1,2], s=3"), Map.of()), Kind.DERIVATIVE))
                .filteredOn(label -> label.contains("sum("))
                .singleElement()
                .asString()
                .startsWith("∂out/∂s");
    }

    @Test
    void aFocusKeepsTheNeighboursAndMarksWhatIsMissing() {
        Graph graph = graph(Samples.scalars(), Map.of("focus", "n1"));

        assertThat(labels(graph, Kind.OPERATION)).containsExactly("n1 = x · x", "n2 = n1 · y");
        // The total of 10 includes a 1 from the operation that is left out.
        assertThat(contributionsTo(graph, "y")).containsExactly("9");
        assertThat(nodes(graph, Kind.OMITTED_CONTRIBUTIONS))
                .extracting(Node::quantity)
                .containsExactlyInAnyOrder("n2", "y");
        assertThat(graph.omission()).contains("'n1'", "2 of 3 operations");
    }

    @Test
    void aFocusOnNothingListsTheQuantities() {
        assertThatThrownBy(() -> graph(Samples.scalars(), Map.of("focus", "z")))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("'z'", "'x', 'y', 'n1'");
    }

    @Test
    void pastTheLimitThePartNearestTheOutputIsKept() {
        Graph graph = Graph.of(explain("h = x\n" + "h = sin(h)\n".repeat(3000) + "2 * h", "x=1"), Options.DEFAULTS, 20);

        assertThat(nodes(graph, Kind.OPERATION)).hasSize(19);
        assertThat(nodes(graph, Kind.OUTPUT)).hasSize(1);
        assertThat(nodes(graph, Kind.OMITTED_VALUES)).hasSize(1);
        assertThat(graph.omission()).contains("19 of 3,002 operations", "focus");
    }

    @Test
    void oneLongSumIsCutShortAndSaysByHowMuch() {
        Graph graph = Graph.of(explain("x" + " + x".repeat(999), "x=1"), Options.DEFAULTS, 100);

        assertThat(labels(graph, Kind.OMITTED_VALUES)).containsExactly("… 988 more operands");
        assertThat(labels(graph, Kind.OMITTED_CONTRIBUTIONS)).containsExactly("… 988 contributions");
        assertThat(labels(graph, Kind.ADJOINT)).containsExactly("x̄ = ∂out/∂x = 1000");
        assertThat(graph.omission()).contains("12 of 1,000 operands");
    }

    @Test
    void stepsWithNoShapeOfTheirOwnBecomeRemarks() {
        assertThat(graph(Samples.newerMinorVersion(), Map.of()).remarks()).contains(Samples.UNKNOWN_STEP_TITLE);
        Graph descent = graph(explain(new ExplainRequest("w^2", "w=3", null, null, null, 0.25, null)), Map.of());

        assertThat(labels(descent, Kind.USE)).singleElement().asString().contains("= 1.5");
        assertThat(descent.remarks()).containsExactly("After the update, out = 2.25.");
    }

    private static Graph graph(Computation document, Map<String, String> options) {
        return Graph.of(
                document, Options.of("graph", List.of(Option.PRECISION, Graph.FOCUS, Graph.DETAIL), options), 150);
    }

    private static List<Node> nodes(Graph graph, Kind kind) {
        return graph.nodes().stream().filter(node -> node.kind() == kind).toList();
    }

    private static List<String> labels(Graph graph, Kind kind) {
        return nodes(graph, kind).stream().map(node -> node.label().plain()).toList();
    }

    private static List<String> contributionsTo(Graph graph, String quantity) {
        return graph.edges().stream()
                .filter(edge ->
                        edge.contribution() != null && edge.to().quantity().equals(quantity))
                .map(edge -> edge.contribution().text())
                .toList();
    }
}
