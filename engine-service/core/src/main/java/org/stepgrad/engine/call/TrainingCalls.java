package org.stepgrad.engine.call;

import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.training.TrainRequest;
import org.stepgrad.engine.training.TrainingRun;
import org.stepgrad.spi.training.Training;

/** The calls that train a model. */
public final class TrainingCalls {
    public static final EngineCall<TrainRequest, Training> TRAIN =
            new EngineCall<>("train", TrainRequest.class, Training.class, EngineCall.Effort.LONG, TrainingCalls::train);

    /** Runs a classroom-sized request, and declines any other before doing its work. */
    public static final EngineCall<TrainRequest, Attempt> TRAIN_IF_SMALL = new EngineCall<>(
            "train-if-small", TrainRequest.class, Attempt.class, EngineCall.Effort.SHORT, TrainingCalls::attempt);

    /** Trains again up to a step, which gives the same numbers, and returns the request that explains it. */
    public static final EngineCall<StepOfRun, ExplainRequest> STEP = new EngineCall<>(
            "train-step",
            StepOfRun.class,
            ExplainRequest.class,
            EngineCall.Effort.LONG,
            (engine, wanted) -> new TrainingRun(wanted.run(), engine.limits()).explainRequestAt(wanted.step()));

    public static final EngineCall<StepOfRun, StepAttempt> STEP_IF_SMALL = new EngineCall<>(
            "train-step-if-small",
            StepOfRun.class,
            StepAttempt.class,
            EngineCall.Effort.SHORT,
            TrainingCalls::attemptStep);

    /** An explain request, unless the run was declined. */
    public record StepAttempt(@Nullable ExplainRequest request) {}

    /** One step of a run. */
    public record StepOfRun(TrainRequest run, long step) {}

    private TrainingCalls() {}

    private static Training train(Engine engine, TrainRequest request) {
        return new TrainingRun(request, engine.limits()).run((step, loss) -> {});
    }

    private static Attempt attempt(Engine engine, TrainRequest request) {
        TrainingRun run = new TrainingRun(request, engine.limits());
        return new Attempt(run.isSmall() ? run.run((step, loss) -> {}) : null);
    }

    private static StepAttempt attemptStep(Engine engine, StepOfRun wanted) {
        TrainingRun run = new TrainingRun(wanted.run(), engine.limits());
        return new StepAttempt(run.isSmall() ? run.explainRequestAt(wanted.step()) : null);
    }
}
