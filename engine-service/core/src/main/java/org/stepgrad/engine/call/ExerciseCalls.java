package org.stepgrad.engine.call;

import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.exercise.AnswerKey;
import org.stepgrad.engine.exercise.Exercises;
import org.stepgrad.engine.exercise.GradeRequest;
import org.stepgrad.engine.exercise.Grading;
import org.stepgrad.engine.exercise.Variant;
import org.stepgrad.engine.exercise.VariantRequest;
import org.stepgrad.engine.replay.Replay;
import org.stepgrad.engine.replay.ReplayRequest;
import org.stepgrad.engine.replay.Replayer;

/** The calls behind the lesson and the exercises. */
public final class ExerciseCalls {
    public static final EngineCall<ReplayRequest, Replay> REPLAY =
            new EngineCall<>("replay", ReplayRequest.class, Replay.class, EngineCall.Effort.LARGE, Replayer::replay);

    /** So that a class's clicks never wait behind large jobs. */
    public static final EngineCall<ReplayRequest, Attempt> REPLAY_IF_SMALL = new EngineCall<>(
            "replay-if-small",
            ReplayRequest.class,
            Attempt.class,
            EngineCall.Effort.SHORT,
            (engine, request) -> new Attempt(Replayer.replayIfSmall(engine, request)));

    public static final EngineCall<VariantRequest, Variant> VARIANT = new EngineCall<>(
            "exercise-variant", VariantRequest.class, Variant.class, EngineCall.Effort.SHORT, Exercises::variant);

    public static final EngineCall<GradeRequest, Grading> GRADE = new EngineCall<>(
            "exercise-grade", GradeRequest.class, Grading.class, EngineCall.Effort.SHORT, Exercises::grade);

    public static final EngineCall<AnswerKey.Request, AnswerKey> KEY = new EngineCall<>(
            "exercise-key", AnswerKey.Request.class, AnswerKey.class, EngineCall.Effort.LONG, Exercises::key);

    /** A replay, unless the request was declined. */
    public record Attempt(@Nullable Replay replay) {}

    private ExerciseCalls() {}
}
