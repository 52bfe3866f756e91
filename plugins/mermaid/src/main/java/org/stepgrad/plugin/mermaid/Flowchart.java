package org.stepgrad.plugin.mermaid;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.stepgrad.views.graph.Edge;
import org.stepgrad.views.graph.Graph;
import org.stepgrad.views.graph.Node;
import org.stepgrad.views.graph.Value;

/**
 * Writes a graph in the syntax that every Mermaid since version 10 reads. The passes are two bands that run in opposite
 * directions, so that each backward element is across from the forward one that it mirrors.
 */
final class Flowchart {
    /** The unseen edges that stack the bands and the remarks. */
    static final int OWN_EDGES = 2;

    // Entities show raw where a host has turned htmlLabels off, and labels would wrap at 200 px.
    static final String SETTINGS = """
            ---
            config:
              htmlLabels: true
              flowchart:
                htmlLabels: true
                wrappingWidth: 720
                nodeSpacing: 24
                rankSpacing: 24
                padding: 10
            ---
            """;
    // More operations than this in a row make a picture too wide to read, so the bands stand upright.
    private static final int MOST_IN_A_ROW = 3;
    private static final String BACKWARD_COLOUR = "#b93d0b";

    /** Each sets its text colour too, since a host's theme may be dark. */
    private enum Look {
        INPUT("fill:#e2edff,stroke:#2b62c9"),
        VALUE("fill:#ffffff,stroke:#4b5a76"),
        OPERATION("fill:#e9edf4,stroke:#4b5a76"),
        OUTPUT("fill:#e1f6eb,stroke:#13724a,stroke-width:2px"),
        PLAIN("fill:#ffffff,stroke:#c5ccd9"),
        ADJOINT("fill:#ffe8d8,stroke:" + BACKWARD_COLOUR),
        RULE("fill:#fffaf5,stroke:" + BACKWARD_COLOUR);

        private final String style;

        Look(String style) {
            this.style = style;
        }

        String className() {
            // Mermaid's own style sheet and its hosts' use the bare words.
            return name().toLowerCase(Locale.ROOT) + "Node";
        }
    }

    private final Graph graph;
    private final StringBuilder text = new StringBuilder(SETTINGS);
    private final Set<Look> looks = EnumSet.noneOf(Look.class);

    private Flowchart(Graph graph) {
        this.graph = graph;
    }

    static String of(Graph graph) {
        return new Flowchart(graph).write();
    }

    private String write() {
        boolean upright = graph.nodes().stream()
                        .filter(node -> node.kind() == Node.Kind.OPERATION)
                        .count()
                > MOST_IN_A_ROW;
        text.append(upright ? "flowchart LR\n" : "flowchart TB\n");
        line("accTitle: " + Entities.line(graph.title()));
        line("accDescr: " + Entities.line(graph.description()));
        List<String> stack = new ArrayList<>();
        if (graph.nodes().stream().anyMatch(node -> !node.backward())) {
            stack.add(band("forward", "Forward pass", upright ? "TB" : "LR", false));
        }
        if (graph.hasBackward()) {
            stack.add(band("backward", "Backward pass", upright ? "BT" : "RL", true));
        }
        List<String> remarks = new ArrayList<>(graph.remarks());
        if (!graph.omission().isEmpty()) {
            remarks.add(0, graph.omission());
        }
        if (!remarks.isEmpty()) {
            line("remarks[" + Entities.label(String.join("\n", remarks)) + "]:::" + use(Look.PLAIN));
            stack.add("remarks");
        }
        if (stack.size() > 1) {
            line(String.join(" ~~~ ", stack));
        }
        looks.forEach(look -> line("classDef " + look.className() + " " + look.style + ",color:#182033"));
        colourBackwardEdges();
        return text.toString();
    }

    private String band(String id, String title, String direction, boolean backward) {
        line("subgraph " + id + "[\"" + title + "\"]");
        line("  direction " + direction);
        graph.nodes().stream()
                .filter(node -> node.backward() == backward)
                .forEach(node -> line("  " + node.id() + shape(node) + ":::" + use(look(node))));
        graph.edges().stream()
                .filter(edge -> edge.backward() == backward)
                .forEach(edge ->
                        line("  " + edge.from().id() + arrow(edge) + edge.to().id()));
        line("end");
        line("style " + id + " fill:none,stroke:#c5ccd9");
        return id;
    }

    private static String shape(Node node) {
        String label = Entities.label(node.label().plain());
        return switch (node.kind()) {
            case INPUT, INTERMEDIATE, CONSTANT -> "(" + label + ")";
            case OUTPUT -> "[[" + label + "]]";
            case DERIVATIVE, RULE -> "[/" + label + "\\]";
            case SUM -> "((" + label + "))";
            default -> "[" + label + "]";
        };
    }

    private static Look look(Node node) {
        return switch (node.kind()) {
            case INPUT -> Look.INPUT;
            case INTERMEDIATE -> Look.VALUE;
            case OPERATION -> Look.OPERATION;
            case OUTPUT -> Look.OUTPUT;
            case SEED, ADJOINT -> Look.ADJOINT;
            case DERIVATIVE, RULE, SUM, USE -> Look.RULE;
            default -> Look.PLAIN;
        };
    }

    private static String arrow(Edge edge) {
        Value contribution = edge.contribution();
        String line = edge.backward() ? " -.->" : " -->";
        return contribution == null ? line + " " : line + "|" + Entities.label(contribution.text()) + "| ";
    }

    /** Mermaid numbers edges as they are written, and the forward ones come first. */
    private void colourBackwardEdges() {
        long first = graph.edges().stream().filter(edge -> !edge.backward()).count();
        List<String> numbers = new ArrayList<>();
        for (long number = first; number < graph.edges().size(); number++) {
            numbers.add(Long.toString(number));
        }
        if (!numbers.isEmpty()) {
            line("linkStyle " + String.join(",", numbers) + " stroke:" + BACKWARD_COLOUR + ",stroke-width:1.5px");
        }
    }

    private String use(Look look) {
        looks.add(look);
        return look.className();
    }

    private void line(String line) {
        text.append("  ").append(line).append('\n');
    }
}
