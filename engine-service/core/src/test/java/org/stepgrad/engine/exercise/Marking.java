package org.stepgrad.engine.exercise;

import java.util.List;
import java.util.Map;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;

/** Short ways to set an exercise and have it marked. */
final class Marking {
    static final Engine ENGINE = new Engine(Limits.DEFAULT);

    private Marking() {}

    static Exercise asking(String expression, Object inputs, String... ask) {
        return new Exercise(expression, inputs, null, null, 0.1, List.of(ask), null, null, null);
    }

    static Map<String, Object> range(Number min, Number max, Number step, Integer... shape) {
        return Map.of("min", min, "max", max, "step", step, "shape", List.of(shape));
    }

    static Variant variant(Exercise exercise, long seed) {
        return Exercises.variant(ENGINE, VariantRequest.drawn(exercise, seed));
    }

    static Grading grade(Exercise exercise, Object answers) {
        return Exercises.grade(ENGINE, GradeRequest.drawn(exercise, 1, answers));
    }

    static Grading.Result result(Grading grading, String id) {
        return grading.results().stream()
                .filter(result -> result.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** The result of answering one question alone. */
    static Grading.Result answer(Exercise exercise, String id, Object answer) {
        return result(grade(exercise, Map.of(id, answer)), id);
    }
}
