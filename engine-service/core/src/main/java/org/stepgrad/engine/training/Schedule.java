package org.stepgrad.engine.training;

import java.util.Objects;
import org.stepgrad.spi.Refusal;

/** Which of the steps from 0 to {@code last} are captured. */
record Schedule(long first, long every, long last) {
    private static final long FIRST = 3;
    // Left to itself, a run gets at most this many evenly spaced captures.
    private static final long USUAL_CAPTURES = 50;

    static Schedule of(TrainRequest request, TrainingLimits limits) {
        long steps = request.steps();
        TrainRequest.Capture capture =
                Objects.requireNonNullElse(request.capture(), new TrainRequest.Capture(null, null));
        if (steps > limits.steps()) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "A run may have at most " + limits.steps() + " steps.");
        }
        Schedule schedule = new Schedule(
                Objects.requireNonNullElse(capture.first(), FIRST),
                Objects.requireNonNullElse(capture.every(), roundInterval(steps)),
                steps);
        if (steps < 0 || schedule.first < 0 || schedule.every < 1) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    steps < 0
                            ? "steps cannot be negative."
                            : schedule.first < 0
                                    ? "capture.first cannot be negative."
                                    : "capture.every must be at least 1.");
        }
        return schedule;
    }

    /** The first of 1, 2, 5, 10, 20 and so on that is long enough. */
    private static long roundInterval(long steps) {
        long interval = 1;
        for (int i = 0; interval * USUAL_CAPTURES < steps; i++) {
            interval = i % 3 == 1 ? interval / 2 * 5 : interval * 2;
        }
        return interval;
    }

    boolean captures(long step) {
        return step < first || step % every == 0 || step == last;
    }

    long count() {
        if (first > last) {
            return last + 1;
        }
        long multiples = last / every - Math.floorDiv(first - 1, every);
        return first + multiples + (last % every == 0 ? 0 : 1);
    }
}
