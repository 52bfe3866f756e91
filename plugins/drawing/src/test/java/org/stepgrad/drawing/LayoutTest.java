package org.stepgrad.drawing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stepgrad.fixtures.Fixtures.explain;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.testkit.Samples;
import org.stepgrad.views.graph.Graph;

class LayoutTest {
    private static final List<String> FORMS = List.of(
            "A * B",
            "A + B + 2 + C",
            "tanh(A)",
            "A * A",
            "3 - A",
            "sum(A) * B",
            "A / (B^2 + 1)",
            "A * [1, 2]",
            "pi * A + B + A + C + A");

    private static final Options COMPACT = Options.of("drawing", List.of(Graph.DETAIL), Map.of("detail", "compact"));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nothingOverlapsInRandomProgramsWholeOrReduced(boolean down) {
        Random random = new Random(4);
        for (int i = 0; i < 80; i++) {
            String program = program(random);
            List<String> wrt = i % 4 == 0 ? List.of("x", "M") : null;
            Computation document = explain(new ExplainRequest(
                    program,
                    "x=1.5, y=-2, v=[0.25, 3], M=rand(3, 2)",
                    null,
                    wrt,
                    null,
                    i % 5 == 0 ? 0.1 : null,
                    i % 10 == 0));
            Options options = i % 7 < 3 ? COMPACT : Options.DEFAULTS;
            assertClear(program, Graph.of(document, options, i % 3 == 0 ? 8 : Drawing.LIMIT), down);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nothingOverlapsInTheSamplesOrAnyOperation(boolean down) {
        Fixtures.all(Mode.FORWARD_BACKWARD)
                .forEach((name, document) ->
                        assertClear(name, Graph.of(document, Options.DEFAULTS, Drawing.LIMIT), down));
        Samples.all().forEach((name, document) -> {
            if (document instanceof Computation computation) {
                assertClear(name, Graph.of(computation, Options.DEFAULTS, Drawing.LIMIT), down);
            }
        });
    }

    @Test
    void aCompactNetworkKeepsElevenPixelLettersOnASlide() {
        Computation attention = explain(new ExplainRequest(
                "Q = X @ Wq; K = X @ Wk; V = X @ Wv\nA = softmax(Q @ K.T / sqrt(2), axis=-1)\nloss = mse(A @ V, Y)",
                "X=rand(3, 2), Y=rand(3, 2), Wq=rand(2, 2), Wk=rand(2, 2), Wv=rand(2, 2)",
                null,
                List.of("Wq", "Wk", "Wv"),
                null,
                null,
                null));
        for (Computation network :
                List.of(Fixtures.classroom(Mode.FORWARD_BACKWARD).get("larger-loss"), attention)) {
            Layout layout = new Layout(new Cells(Graph.of(network, COMPACT, Drawing.LIMIT), Typeface.SANS, true));

            assertThat(Lettering.SIZE * Math.min(1280 / layout.width(), 720 / layout.height()))
                    .isGreaterThan(11);
        }
    }

    private static String program(Random random) {
        List<String> names = new ArrayList<>(List.of("x", "y", "v", "M"));
        StringBuilder program = new StringBuilder();
        for (int line = 1 + random.nextInt(8); line > 0; line--) {
            String formula = FORMS.get(random.nextInt(FORMS.size())).replace("A", names.get(names.size() - 1));
            formula = formula.replace("B", names.get(random.nextInt(names.size())));
            formula = formula.replace("C", names.get(random.nextInt(names.size())));
            program.append("t").append(line).append(" = ").append(formula).append('\n');
            names.add("t" + line);
        }
        return program.toString();
    }

    /** Boxes stay apart and in the picture, and each wire goes from its tail to its head without crossing a box. */
    private static void assertClear(String name, Graph graph, boolean down) {
        Cells cells = new Cells(graph, Typeface.SANS, down);
        Layout layout = new Layout(cells);
        Map<Box, Rectangle2D> places = new LinkedHashMap<>();
        for (int i = 0; i < cells.boxes.size(); i++) {
            places.put(cells.boxes.get(i), place(cells.boxes.get(i), cells.owners.get(i), -0.5));
        }
        cells.wires.stream()
                .filter(wire -> wire.plate != null)
                .forEach(wire -> places.put(wire.plate, place(wire.plate, wire.from, -0.5)));
        Rectangle2D picture = new Rectangle2D.Double(
                -8, -8, (down ? layout.height() : layout.width()) + 16, (down ? layout.width() : layout.height()) + 16);
        List<String> faults = new ArrayList<>();
        places.forEach((box, place) -> {
            if (!picture.contains(place)
                    || places.values().stream().filter(place::intersects).count() > 1) {
                faults.add(words(box) + " overlaps or is outside");
            }
        });
        for (Wire wire : cells.wires) {
            List<Point> points = wire.points();
            Point head = points.get(points.size() - 1);
            if (!place(wire.source, wire.from, 1)
                            .contains(points.get(0).along(), points.get(0).across())
                    || !place(wire.target, wire.to, 1).contains(head.along(), head.across())) {
                faults.add("the wire from " + words(wire.source) + " is loose");
            }
            for (int i = 1; i < points.size(); i++) {
                Point from = points.get(i - 1);
                Point to = points.get(i);
                places.forEach((box, place) -> {
                    boolean own = box == wire.source || box == wire.target || box == wire.plate;
                    if (!own && place.intersectsLine(from.along(), from.across(), to.along(), to.across())) {
                        faults.add("the wire from " + words(wire.source) + " crosses " + words(box));
                    }
                });
            }
        }
        assertThat(faults).as(name).isEmpty();
    }

    private static Rectangle2D place(Box box, Cell cell, double margin) {
        Point centre = box.centre.plus(cell.origin);
        return new Rectangle2D.Double(
                centre.along() - box.length / 2 - margin,
                centre.across() - box.breadth / 2 - margin,
                box.length + 2 * margin,
                box.breadth + 2 * margin);
    }

    private static String words(Box box) {
        Lettering.Run first = box.lettering.runs().get(0);
        return "'" + first.text() + first.strong() + "'";
    }
}
