package org.stepgrad.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.stepgrad.benchmark.Job.Feature;

/** The jobs, with programs and numbers drawn at random. Each large size is ten times the one before it. */
final class Workloads {
    private static final List<String> FORMATS = List.of("json", "text", "mermaid", "svg", "html", "latex", "numpy");
    private static final List<String> STEPS =
            List.of("tanh(A * B)", "sin(A - B)", "sigmoid(A) * B", "cos(A + B)", "atan(A) - B");

    private static final List<Integer> OPERATIONS = List.of(20, 200, 2_000, 20_000);

    private final Random random = new Random();

    List<Job> all() {
        List<Job> jobs = new ArrayList<>();
        for (String format : FORMATS) {
            for (int operations : OPERATIONS) {
                jobs.add(scalars(Feature.EXPLAIN, format, operations));
            }
        }
        for (int side : List.of(3, 80, 253)) {
            jobs.add(new Job(Feature.EXPLAIN, "text", side + "×" + side + " matrices", () -> layer(side)));
        }
        for (int operations : OPERATIONS) {
            jobs.add(scalars(Feature.RENDER, "text", operations));
        }
        jobs.add(training("iris", 4, 8, 3, 1_000));
        jobs.add(training("iris", 4, 8, 3, 10_000));
        jobs.add(training("digits", 64, 32, 10, 100));
        jobs.add(training("digits", 64, 32, 10, 1_000));
        for (Feature feature : List.of(Feature.GRADE, Feature.SUBMIT)) {
            for (int steps : List.of(4, 40)) {
                jobs.add(new Job(feature, "json", steps + " steps", () -> attempt(steps)));
            }
        }
        return jobs;
    }

    Job scalars(Feature feature, String format, int operations) {
        return new Job(feature, format, String.format(Locale.ROOT, "%,d operations", operations), () -> {
            List<String> names = new ArrayList<>(List.of("a", "b", "c"));
            StringJoiner program = new StringJoiner("\n");
            for (int line = 0; line < operations / 2; line++) {
                String other = names.get(Math.max(0, names.size() - 2 - random.nextInt(6)));
                program.add("t" + line + " = "
                        + STEPS.get(random.nextInt(STEPS.size()))
                                .replace("A", names.get(names.size() - 1))
                                .replace("B", other));
                names.add("t" + line);
            }
            return Map.of(
                    "expression",
                    program.toString(),
                    "inputs",
                    "a=" + random.nextDouble() + ", b=" + random.nextDouble() + ", c=" + random.nextDouble());
        });
    }

    private Map<String, Object> layer(int side) {
        String values = "=randn(" + side + ", " + side + ", seed=" + random.nextInt(1 << 30) + ")";
        return Map.of("expression", "mean(softmax(X @ W) ** 2)", "inputs", "X" + values + ", W" + values);
    }

    Job training(String dataset, int features, int hidden, int classes, int steps) {
        return new Job(
                Feature.TRAIN,
                "html",
                String.format(Locale.ROOT, "%s, %,d steps", dataset, steps),
                () -> Map.of(
                        "expression", "h = tanh(X / 16 @ W1 + b1)\nloss = cross_entropy(h @ W2 + b2, t)",
                        "inputs",
                                Map.of(
                                        "X",
                                        Map.of("dataset", dataset, "field", "features"),
                                        "t",
                                        Map.of("dataset", dataset, "field", "labels")),
                        "parameters",
                                Map.of(
                                        "W1",
                                        Map.of("shape", List.of(features, hidden)),
                                        "b1",
                                        Collections.nCopies(hidden, 0),
                                        "W2",
                                        Map.of("shape", List.of(hidden, classes)),
                                        "b2",
                                        Collections.nCopies(classes, 0)),
                        "optimizer", Map.of("name", "adam", "learningRate", 0.01),
                        "steps", steps,
                        "capture", Map.of("first", 3, "every", steps / 10),
                        "randomSeed", random.nextInt(1 << 30)));
    }

    /** Every answer is wrong, which is the slow case: each one is diagnosed. */
    private Map<String, Object> attempt(int steps) {
        StringJoiner program = new StringJoiner("\n");
        Map<String, Object> answers = new HashMap<>(Map.of("adjoint:w", random.nextDouble()));
        for (int step = 1; step <= steps; step++) {
            program.add("t" + step + " = "
                    + (step % 2 == 1 ? "w * t" + (step - 1) : "t" + (step - 1) + " + t" + (step - 2)));
            answers.put("value:t" + step, random.nextDouble());
            answers.put("adjoint:t" + (step - 1), random.nextDouble());
        }
        Map<String, Object> range = Map.of("min", 0.1, "max", 0.9, "step", 0.01);
        return Map.of(
                "exercise",
                Map.of("expression", program.toString(), "inputs", Map.of("w", range, "t0", range)),
                "variantSeed",
                random.nextInt(1 << 30),
                "answers",
                answers);
    }
}
