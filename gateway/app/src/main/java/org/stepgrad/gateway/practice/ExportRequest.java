package org.stepgrad.gateway.practice;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.exercise.AnswerKey;
import org.stepgrad.engine.exercise.Exercise;
import org.stepgrad.spi.Refusal;

/**
 * Variants of an exercise to write into a file.
 *
 * @param count ten if absent
 * @param firstSeed the variants' seeds count up from it; 1 if absent
 */
public record ExportRequest(
        Exercise exercise,
        @Nullable String title,
        @Nullable Integer count,
        @Nullable Long firstSeed) {
    private static final int USUAL_COUNT = 10;
    // Moodle's names hold 255 characters, and a variant's number is added.
    private static final int LONGEST_TITLE = 200;

    AnswerKey.Request keyRequest() {
        return new AnswerKey.Request(
                exercise, Objects.requireNonNullElse(count, USUAL_COUNT), Objects.requireNonNullElse(firstSeed, 1L));
    }

    String checkedTitle() {
        String line = Paper.printable(Objects.requireNonNullElse(title, ""))
                .replaceAll("\\s+", " ")
                .strip();
        if (line.length() > LONGEST_TITLE) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "A title may have at most " + LONGEST_TITLE + " characters.");
        }
        return line.isEmpty() ? "Backpropagation" : line;
    }
}
