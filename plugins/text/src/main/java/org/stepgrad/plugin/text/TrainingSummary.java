package org.stepgrad.plugin.text;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.NumberFormatter;
import org.stepgrad.spi.notation.TextWidth;
import org.stepgrad.spi.training.Credit;
import org.stepgrad.spi.training.Network;
import org.stepgrad.spi.training.Observation;
import org.stepgrad.spi.training.Snapshot;
import org.stepgrad.spi.training.Statistics;
import org.stepgrad.spi.training.Training;
import org.stepgrad.views.training.Overview;

/** A training document as text: statistics and topology, and never a raw array. */
final class TrainingSummary {
    // Of each frame's operations, and of its quantities.
    private static final int MOST_ROWS = 60;
    private static final int LONGEST_CELL = 120;
    private static final String ABSENT = "none";

    private final Training document;
    private final Overview overview;
    private final NumberFormatter numbers;
    private final FormulaPrinter formulas;
    private final boolean ascii;
    private final StringBuilder text = new StringBuilder();

    private TrainingSummary(Training document, Options options) {
        this.document = document;
        this.overview = new Overview(document);
        this.numbers = new NumberFormatter(options.integer(Option.PRECISION));
        this.formulas = Overview.printer(options.notation());
        this.ascii = options.notation() == Notation.CODE;
    }

    static String of(Training document, Options options) {
        return new TrainingSummary(document, options).print();
    }

    private String print() {
        line(overview.title());
        overview.facts().forEach(fact -> line("  " + (ascii ? fact.replace("→", "->") : fact)));
        if (document.divergence() != null) {
            heading("DIVERGED");
            line("  " + document.divergence().text());
        }
        overview.remarks().forEach(remark -> line("\nNote: " + remark));
        if (!document.frames().isEmpty()) {
            heading("LOSS");
            table(
                    List.of("step", "loss"),
                    document.frames().stream()
                            .map(frame ->
                                    List.of(Long.toString(frame.step()), NumberFormatter.EXACT.text(frame.loss()))));
        }
        List<List<String>> shown = List.of();
        for (Snapshot frame : document.frames()) {
            List<List<String>> topology = topology(frame);
            if (!topology.equals(shown)) {
                heading("OPERATIONS from step " + frame.step());
                table(List.of("operation", "formula", "shape"), topology.stream());
                remainder(frame.operations().size(), "operations");
                shown = topology;
            }
            frame(frame);
        }
        for (Credit credit : document.datasets()) {
            heading("DATASET " + credit.name());
            Overview.lines(credit).forEach((label, words) -> line("  " + label + ": " + words));
        }
        line("\n" + overview.disclosure() + " This summary never prints raw arrays.");
        return text.toString();
    }

    private List<List<String>> topology(Snapshot frame) {
        Map<String, Observation> quantities = frame.byId();
        return frame.operations().stream()
                .limit(MOST_ROWS)
                .map(operation -> List.of(
                        operation.title(),
                        operation.result() + " = " + formulas.print(operation.formula()),
                        Objects.requireNonNull(quantities.get(operation.result()))
                                .shapeText()))
                .toList();
    }

    private void frame(Snapshot frame) {
        heading("STEP " + frame.step() + ": loss " + numbers.text(frame.loss()));
        List<Observation> listed = frame.quantities().stream()
                .sorted(Comparator.comparing(quantity -> quantity.role() != Observation.Role.PARAMETER))
                .limit(MOST_ROWS)
                .toList();
        table(
                List.of("quantity", "role", "shape", "value mean", "value rms", "gradient mean", "gradient rms"),
                listed.stream().map(this::row));
        remainder(frame.quantities().size(), "quantities");
        listed.stream()
                .filter(quantity -> quantity.adjointStatistics() == null)
                .map(Observation::adjointOmitted)
                .filter(reason -> !Observation.NO_GRADIENT.equals(reason))
                .distinct()
                .forEach(reason -> line(
                        "  A gradient is absent because " + Overview.OMISSIONS.getOrDefault(reason, reason) + "."));
        Network network = frame.network();
        for (Network.Layer layer : network == null ? List.<Network.Layer>of() : network.layers()) {
            if (layer.deadUnits() != null && layer.deadUnits() > 0) {
                line("  Dead in " + layer.output() + ": " + layer.deadUnits() + " of " + layer.units()
                        + " units give 0 for the whole batch.");
            }
        }
    }

    private List<String> row(Observation quantity) {
        Statistics gradient = quantity.adjointStatistics();
        return List.of(
                quantity.id(),
                quantity.role().id(),
                quantity.shapeText(),
                numbers.text(quantity.valueStatistics().mean()),
                numbers.text(quantity.valueStatistics().rms()),
                gradient == null ? ABSENT : numbers.text(gradient.mean()),
                gradient == null ? ABSENT : numbers.text(gradient.rms()));
    }

    private void remainder(int count, String noun) {
        if (count > MOST_ROWS) {
            line("  ... and " + (count - MOST_ROWS) + " more " + noun);
        }
    }

    private void table(List<String> headings, Stream<List<String>> body) {
        List<List<String>> rows = Stream.concat(Stream.of(headings), body).toList();
        int[] widths = new int[headings.size()];
        // One very long cell is not worth padding every other to.
        rows.forEach(row ->
                Arrays.setAll(widths, i -> Math.max(widths[i], Math.min(LONGEST_CELL, TextWidth.of(row.get(i))))));
        for (List<String> row : rows) {
            int padding = 0;
            for (int i = 0; i < widths.length; i++) {
                text.append(" ".repeat(padding + 2)).append(row.get(i));
                padding = Math.max(0, widths[i] - TextWidth.of(row.get(i)));
            }
            text.append('\n');
        }
    }

    private void heading(String words) {
        line("\n" + words);
    }

    private void line(String words) {
        text.append(words).append('\n');
    }
}
