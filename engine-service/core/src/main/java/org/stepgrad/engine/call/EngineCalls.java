package org.stepgrad.engine.call;

import java.util.List;
import java.util.Optional;

/** Every call that the engine service answers. */
public final class EngineCalls {
    private static final List<EngineCall<?, ?>> ALL = List.of(
            ExplainCalls.EXPLAIN,
            ExplainCalls.EXPLAIN_IF_SMALL,
            ExplainCalls.OPERATIONS,
            TrainingCalls.TRAIN,
            TrainingCalls.TRAIN_IF_SMALL,
            TrainingCalls.STEP,
            TrainingCalls.STEP_IF_SMALL,
            ExerciseCalls.REPLAY,
            ExerciseCalls.REPLAY_IF_SMALL,
            ExerciseCalls.VARIANT,
            ExerciseCalls.GRADE,
            ExerciseCalls.KEY);

    private EngineCalls() {}

    public static Optional<EngineCall<?, ?>> named(String name) {
        return ALL.stream().filter(call -> call.name().equals(name)).findFirst();
    }
}
