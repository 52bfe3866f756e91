package org.stepgrad.gateway.backend;

import org.stepgrad.engine.call.EngineCall;
import org.stepgrad.json.Json;

/** The engine service. */
record RemoteEngine(Backend backend) implements EngineAccess {
    @Override
    public <Q, R> R call(EngineCall<Q, R> call, Q request) {
        BackendLimits limits = backend.limits();
        long timeout = switch (call.effort()) {
            case INSTANT -> limits.instantTimeoutMillis();
            case SHORT, LARGE -> limits.timeoutMillis();
            case LONG -> limits.longTimeoutMillis();
        };
        return Json.read(backend.post("/internal/calls/" + call.name(), Json.write(request), timeout), call.reply());
    }

    @Override
    public boolean inProcess() {
        return false;
    }
}
