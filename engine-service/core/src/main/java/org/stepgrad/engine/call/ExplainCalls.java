package org.stepgrad.engine.call;

import java.util.List;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.OperationReference;
import org.stepgrad.engine.explain.Explanation;
import org.stepgrad.spi.document.Computation;

/** The calls that explain an expression and list the operations. */
public final class ExplainCalls {
    // A few hundred scalar operations, or some thousands of recorded numbers: a millisecond or two.
    private static final long SMALL_WORK = 2_000_000;

    public static final EngineCall<ExplainRequest, Computation> EXPLAIN = new EngineCall<>(
            "explain", ExplainRequest.class, Computation.class, EngineCall.Effort.LARGE, Engine::explain);

    /** Explains a classroom-sized request, and declines any other before doing its work. */
    public static final EngineCall<ExplainRequest, Attempt> EXPLAIN_IF_SMALL = new EngineCall<>(
            "explain-if-small", ExplainRequest.class, Attempt.class, EngineCall.Effort.INSTANT, ExplainCalls::attempt);

    public static final EngineCall<Nothing, Operations> OPERATIONS = new EngineCall<>(
            "operations",
            Nothing.class,
            Operations.class,
            EngineCall.Effort.SHORT,
            (engine, nothing) -> new Operations(engine.operations()));

    /** The request of a call that needs none. */
    public record Nothing() {}

    /** The catalog. */
    public record Operations(List<OperationReference> operations) {}

    private ExplainCalls() {}

    private static Attempt attempt(Engine engine, ExplainRequest request) {
        Explanation explanation = engine.prepare(request);
        return new Attempt(explanation.work() <= SMALL_WORK ? explanation.run() : null);
    }
}
