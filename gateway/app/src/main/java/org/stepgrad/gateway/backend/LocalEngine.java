package org.stepgrad.gateway.backend;

import org.stepgrad.engine.Engine;
import org.stepgrad.engine.call.EngineCall;

/** The engine in this process, with no JSON in between. */
public record LocalEngine(Engine engine) implements EngineAccess {
    @Override
    public <Q, R> R call(EngineCall<Q, R> call, Q request) {
        return call.function().apply(engine, request);
    }

    @Override
    public boolean inProcess() {
        return true;
    }
}
