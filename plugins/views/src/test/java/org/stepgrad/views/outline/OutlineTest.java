package org.stepgrad.views.outline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.views.graph.Graph;
import org.stepgrad.views.graph.Node;
import org.stepgrad.views.outline.Entry.Kind;

class OutlineTest {
    private static List<Entry> entries(Computation document) {
        return new Outline(document, Notation.CODE, Options.DEFAULTS).entries();
    }

    private static List<Entry> ofKind(List<Entry> entries, Kind kind) {
        return entries.stream().filter(entry -> entry.kind() == kind).toList();
    }

    private static String math(Line line) {
        return line.terms().stream()
                .map(term -> term.sign() + " " + term.math())
                .collect(Collectors.joining(" "))
                .strip();
    }

    private static String lastLine(Entry entry) {
        return math(entry.lines().get(entry.lines().size() - 1));
    }

    @Test
    void aRepeatedOperandHasAContributionForEachOccurrence() {
        List<Entry> entries = entries(Fixtures.explain("x*x", "x=3"));

        assertThat(ofKind(entries, Kind.CONTRIBUTION))
                .extracting(Entry::heading)
                .extracting(caption -> caption.words() + " " + caption.math())
                .containsExactly("Argument 1: x", "Argument 2: x");
        assertThat(ofKind(entries, Kind.ACCUMULATION))
                .singleElement()
                .extracting(entry -> math(entry.lines().get(0)))
                .isEqualTo("x_bar = 3 + 3 = 6");
    }

    @Test
    void aRepeatedTensorIsListedOnce() {
        Entry product = ofKind(entries(Fixtures.explain("v*v", "v=[1, 2]")), Kind.FORWARD)
                .get(0);

        assertThat(product.lines()).extracting(OutlineTest::math).containsOnlyOnce("v = [1, 2]");
    }

    @Test
    void aContributionIsNeverCalledTheAdjoint() {
        List<Entry> entries = entries(Fixtures.explain("x**2 + x", "x=3"));
        List<Entry> toX = ofKind(entries, Kind.CONTRIBUTION).stream()
                .filter(entry -> entry.heading().math().equals("x"))
                .toList();

        assertThat(toX).extracting(OutlineTest::lastLine).containsExactly("1", "6");
        assertThat(toX)
                .flatExtracting(Entry::lines)
                .noneMatch(line -> math(line).contains("x_bar"));
        assertThat(ofKind(entries, Kind.ACCUMULATION))
                .extracting(OutlineTest::lastLine)
                .containsExactly("x_bar = diff(out, x) = 7");
    }

    @Test
    void aSharedIntermediateIsAccumulatedBeforeItPropagates() {
        List<Entry> entries = entries(Fixtures.explain("(x+y)*(x+y)", "x=3, y=4"));

        assertThat(entries)
                .extracting(
                        entry -> entry.heading().words() + " " + entry.heading().math())
                .containsSubsequence(
                        "Argument 2: n1", "Accumulate contributions to n1", "4. Backpropagate through n1 = x + y");
    }

    @Test
    void aTensorContributionIsItsValuesInItsTargetsShape() {
        List<Entry> entries = entries(Fixtures.classroom(Mode.FORWARD_BACKWARD).get("explicit-seed"));

        assertThat(ofKind(entries, Kind.CONTRIBUTION))
                .extracting(OutlineTest::lastLine)
                .containsExactly("[[0, 0],\n [1, 2],\n [0, 0]]", "[0.5, 0.6]");
    }

    @Test
    void traceAndGraphShowEveryStepAndTheSameOnes() {
        for (Mode mode : Mode.values()) {
            Fixtures.all(mode).forEach((name, document) -> {
                List<Integer> all =
                        IntStream.range(0, document.steps().size()).boxed().toList();
                List<Entry> entries = entries(document);
                List<Node> nodes =
                        Graph.of(document, Options.DEFAULTS, Integer.MAX_VALUE).nodes();

                assertThat(entries).as(name).flatExtracting(Entry::steps).isEqualTo(all);
                assertThat(nodes.stream().flatMap(node -> node.steps().stream()).distinct())
                        .as(name)
                        .containsExactlyInAnyOrderElementsOf(all);
                Map.of(
                                Kind.FORWARD,
                                List.of(Node.Kind.OPERATION),
                                Kind.CONTRIBUTION,
                                List.of(Node.Kind.DERIVATIVE, Node.Kind.RULE),
                                Kind.ACCUMULATION,
                                List.of(Node.Kind.SUM))
                        .forEach((kind, shapes) -> assertThat(ofKind(entries, kind).stream()
                                        .map(entry -> entry.steps().get(0)))
                                .as("%s of %s", kind, name)
                                .containsExactlyElementsOf(nodes.stream()
                                        .filter(node -> shapes.contains(node.kind()))
                                        .map(node -> node.steps().get(0))
                                        .toList()));
            });
        }
    }

    @Test
    void notationChangesNothingButTheMathematics() {
        Fixtures.all(Mode.FORWARD_BACKWARD).forEach((name, document) -> {
            for (Notation notation : List.of(Notation.MATHBOOK, Notation.LATEX)) {
                assertThat(structure(document, notation))
                        .as("%s in %s", name, notation)
                        .isEqualTo(structure(document, Notation.CODE));
            }
        });
    }

    private static List<String> structure(Computation document, Notation notation) {
        return new Outline(document, notation, Options.DEFAULTS)
                .entries().stream()
                        .map(entry -> entry.kind() + " " + entry.heading().words() + " " + entry.steps())
                        .toList();
    }

    @Test
    void blocksStandSideBySideUntilTheyAreTooWide() {
        Block block = new Block(20, 2);
        block.add("", "[[1, 2],\n [3, 4]]");
        block.add(" @ ", "[5, 6]");
        block.add(" = ", "[17, 39]");

        assertThat(block.text("\n")).isEqualTo("[[1, 2],\n [3, 4]] @ [5, 6]\n  = [17, 39]");
    }
}
