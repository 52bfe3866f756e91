package org.stepgrad.views.training;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.notation.FormulaPrinter;
import org.stepgrad.spi.notation.NumberFormatter;
import org.stepgrad.spi.training.Credit;
import org.stepgrad.spi.training.Network;
import org.stepgrad.spi.training.Observation;
import org.stepgrad.spi.training.Snapshot;
import org.stepgrad.spi.training.Training;

/** Describes a run in plain text, for a renderer to escape. */
public record Overview(Training document) {
    /** Why an array is absent, by its code in the document. */
    public static final Map<String, String> OMISSIONS = Collections.unmodifiableMap(new TreeMap<>(Map.of(
            Observation.NOT_REQUESTED, "raw values were not requested",
            Observation.TENSOR_LIMIT, "the tensor is past the recording limit",
            Observation.FRAME_LIMIT, "the frame's recording limit was reached",
            Observation.DOCUMENT_LIMIT, "the report's recording limit was reached",
            Observation.NO_GRADIENT, "no gradient passes through it to a parameter",
            Observation.NO_BACKWARD_PASS, "no backward pass was rooted at this loss",
            Observation.OVERWRITTEN, "another backward pass replaced its gradient")));

    private static final Map<String, String> WORDS = Map.of(
            "sgd", "SGD",
            "nesterov", "SGD with Nesterov momentum",
            "adam", "Adam",
            "learningRate", "learning rate",
            "weightDecay", "weight decay");
    private static final NumberFormatter SETTING = new NumberFormatter(6);

    public String title() {
        return Objects.requireNonNullElse(document.title(), "Training report");
    }

    /** The model, the optimizer and the length of the run, a phrase each. */
    public List<String> facts() {
        List<String> facts = new ArrayList<>();
        if (!document.frames().isEmpty()) {
            Snapshot first = document.frames().get(0);
            Network network = first.network();
            if (network != null) {
                facts.add(network.features()
                        + network.layers().stream()
                                .map(layer -> " → " + layer.units())
                                .collect(Collectors.joining())
                        + " dense network");
            }
            facts.add(counted(
                    first.parameters().stream()
                            .mapToLong(each -> each.valueStatistics().count())
                            .sum(),
                    "parameter"));
        }
        Training.Run run = document.run();
        if (run != null) {
            facts.add(WORDS.getOrDefault(run.optimizer(), run.optimizer()) + ", " + settings(run));
            Training.Divergence divergence = document.divergence();
            facts.add((divergence == null ? "" : grouped(divergence.step()) + " of ")
                    + counted(run.steps(), "update")
                    + batches(run.batches()));
        }
        facts.add(counted(document.frames().size(), "capture"));
        return facts;
    }

    private static String settings(Training.Run run) {
        return run.settings().entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, Double> setting) ->
                                !setting.getKey().equals("learningRate"))
                        .thenComparing(Map.Entry::getKey))
                .map(setting ->
                        WORDS.getOrDefault(setting.getKey(), setting.getKey()) + " " + SETTING.text(setting.getValue()))
                .collect(Collectors.joining(", "));
    }

    private static String batches(Training.@Nullable Batches batches) {
        return batches == null
                ? " on the full batch"
                : " on batches of " + grouped(batches.size()) + " out of " + grouped(batches.rows()) + " rows ("
                        + grouped(batches.perEpoch()) + " to an epoch)";
    }

    /** What the reader should know before trusting the frames, other than a divergence. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>(document.notes());
        Training.Run run = document.run();
        if (document.droppedCaptures() > 0) {
            remarks.add(counted(document.droppedCaptures(), "later capture") + " went past the limit on frames and "
                    + (document.droppedCaptures() == 1 ? "was" : "were") + " dropped."
                    + (run == null || run.finalLoss() == null
                            ? ""
                            : " The loss after the last update was " + NumberFormatter.EXACT.text(run.finalLoss())
                                    + "."));
        }
        if (document.frames().isEmpty()) {
            remarks.add("No step was captured.");
        }
        return remarks;
    }

    /** What sharing the document gives away. */
    public String disclosure() {
        return (document.values()
                        ? "This run recorded raw values and gradients, your data among them, within the recording limits."
                        : "This run recorded names, shapes and statistics, and no raw arrays. Statistics can still give a small tensor away.")
                + " Look through a report before you share it. Whatever is absent was not recorded, and is not zero.";
    }

    /** A dataset's credit, as labels with their texts. */
    public static Map<String, String> lines(Credit credit) {
        Map<String, @Nullable String> all = new LinkedHashMap<>();
        all.put("Source", credit.source());
        all.put("Citation", credit.citation());
        all.put("Licence", credit.license());
        all.put("Licence URL", credit.licenseUrl());
        all.put("Source version", credit.sourceVersion());
        all.put("SHA-256", credit.sha256());
        all.put("Transformation", credit.transformation());
        Map<String, String> lines = new LinkedHashMap<>();
        all.forEach((label, text) -> {
            if (text != null) {
                lines.put(label, text);
            }
        });
        return lines;
    }

    /** Prints the formulas of a frame's operations. */
    public static FormulaPrinter printer(Notation notation) {
        return new FormulaPrinter(
                notation,
                formula -> formula instanceof Formula.Value value
                        ? value.quantity()
                        : formula instanceof Formula.Literal literal
                                ? NumberFormatter.EXACT.text(literal.value())
                                : null);
    }

    private static String counted(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String grouped(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
