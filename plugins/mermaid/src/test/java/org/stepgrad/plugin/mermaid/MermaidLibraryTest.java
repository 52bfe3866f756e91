package org.stepgrad.plugin.mermaid;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.fixtures.WebJars;
import org.stepgrad.harness.Chromium;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.testkit.Samples;
import org.stepgrad.views.graph.Edge;
import org.stepgrad.views.graph.Graph;
import org.stepgrad.views.graph.Value;

/** The real library draws the diagrams. Needs Chromium. */
class MermaidLibraryTest {
    private static Page page;
    private static String draw;

    @BeforeAll
    static void loadMermaid() throws IOException {
        try (InputStream in = MermaidLibraryTest.class.getResourceAsStream("draw.js")) {
            draw = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        page = Chromium.newPage();
        page.setContent("<!doctype html><body>");
        page.addScriptTag(new Page.AddScriptTagOptions().setContent(WebJars.text("mermaid", "dist/mermaid.min.js")));
    }

    @AfterAll
    static void closePage() {
        if (page != null) {
            page.close();
        }
    }

    /** Padding is no part of a label. */
    private static List<String> plain(Object labels) {
        return ((List<?>) labels)
                .stream()
                        .map(label -> label.toString()
                                .replaceAll("[ \u00a0]+", " ")
                                .lines()
                                .map(String::strip)
                                .collect(Collectors.joining("\n")))
                        .toList();
    }

    private static void assertDrawnIntact(String name, Computation document, String notation) {
        MermaidRenderer renderer = new MermaidRenderer();
        Options options = Options.of(renderer, Map.of("notation", notation));
        Graph graph = Graph.of(document, options, Integer.MAX_VALUE);
        List<String> labels = new ArrayList<>(
                graph.nodes().stream().map(node -> node.label().plain()).toList());
        if (!graph.remarks().isEmpty()) {
            labels.add(String.join("\n", graph.remarks()));
        }

        Map<?, ?> drawn = (Map<?, ?>) page.evaluate(draw, renderer.text(document, options));

        assertThat(plain(drawn.get("nodes"))).as(name).containsExactlyInAnyOrderElementsOf(plain(labels));
        assertThat(plain(drawn.get("edges")))
                .as(name)
                .containsExactlyInAnyOrderElementsOf(plain(graph.edges().stream()
                        .map(Edge::contribution)
                        .filter(Objects::nonNull)
                        .map(Value::text)
                        .toList()));
        assertThat((List<?>) drawn.get("markup")).as(name).isEmpty();
    }

    @Test
    void everyClassroomExampleKeepsItsLabels() {
        Fixtures.classroom(Mode.FORWARD_BACKWARD)
                .forEach((name, document) -> assertDrawnIntact(name, document, "mathbook"));
    }

    @Test
    void codeNotationAndAwkwardDocumentsKeepTheirLabels() {
        assertDrawnIntact(
                "code",
                Fixtures.homework(
                        "sum(a_b_c**2 * (a_b_c < _z_) - x.T[:, 0])", "a_b_c=-1, _z_=2, x=[[1, 2], [3, 4]], unused=1"),
                "code");
        assertDrawnIntact("hostile names", Samples.hostileNames(), "code");
        assertDrawnIntact("large tensors", Samples.largeTensors(), "mathbook");
        assertDrawnIntact("forward", Samples.forwardOnly(), "mathbook");
    }

    @Test
    void noTextIsReadAsMermaidMarkdownOrHtml() {
        List<String> texts = List.of(
                "a*b*c",
                "+",
                "- a",
                "* a",
                "1. a",
                "2) a",
                "# a",
                "> a",
                "a<b",
                "<b>a</b>",
                "$$a$$",
                "direction LR",
                "`a`",
                "_a_",
                "~~a~~",
                "[a](b)",
                "![a](b)",
                "a\n===",
                "a\n---",
                "www.example.org",
                "fa:fa-car",
                "&amp;",
                "#42;",
                "%%{init: {}}%%",
                "a\\nb",
                "\"] --> end",
                "style a:#b;",
                "a | b",
                "click v0 call f()");
        String source = IntStream.range(0, texts.size())
                .mapToObj(i -> "v" + i + "[" + Entities.label(texts.get(i)) + "]")
                .collect(Collectors.joining("\n", Flowchart.SETTINGS + "flowchart TB\n", "\n"));

        Map<?, ?> drawn = (Map<?, ?>) page.evaluate(draw, source);

        assertThat(plain(drawn.get("nodes"))).containsExactlyInAnyOrderElementsOf(texts);
        assertThat((List<?>) drawn.get("markup")).isEmpty();
    }
}
