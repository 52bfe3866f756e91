package org.stepgrad.engine.loop;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.training.Recording;
import org.stepgrad.engine.training.TrainingLimits;
import org.stepgrad.spi.training.Credit;
import org.stepgrad.spi.training.Training;

/** Collects the steps of a loop for a report. Capturing changes no value, no gradient and no random number. */
public final class Recorder {
    private final @Nullable Recording recording;
    private final Set<Credit> credits = new LinkedHashSet<>();

    private Recorder(@Nullable Recording recording) {
        this.recording = recording;
    }

    /** Records shapes and statistics. */
    public static Recorder statistics() {
        return new Recorder(new Recording(TrainingLimits.DEFAULT, false, 1));
    }

    /** Records raw values and gradients too, within the recording limits. */
    public static Recorder values() {
        return new Recorder(new Recording(TrainingLimits.DEFAULT, true, 1));
    }

    /** Records and checks nothing. */
    public static Recorder off() {
        return new Recorder(null);
    }

    /**
     * Stores a loss and what it was computed from. The frame has gradients only if {@code loss.backward()} has run, and
     * none for a parameter whose gradient another backward pass has replaced.
     *
     * @param step any counter that increases from one capture to the next, from 0 up to {@link Training#LAST_STEP}
     * @param loss of one element
     */
    public void capture(long step, Value loss) {
        if (recording != null) {
            loss.captureInto(recording, step);
            credits.addAll(loss.model().credits());
        }
    }

    /** The captures so far, as a document that later captures leave alone. */
    public Training document() {
        return new Training(
                Training.VERSION,
                null,
                recording != null && recording.isRaw(),
                null,
                List.copyOf(credits),
                Map.of(),
                recording == null ? List.of() : recording.frames(),
                recording == null ? 0 : recording.dropped(),
                null,
                List.of());
    }
}
