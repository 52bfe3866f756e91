package org.stepgrad.gateway.backend;

import java.util.Optional;
import org.stepgrad.engine.call.Attempt;
import org.stepgrad.engine.call.EngineCall;
import org.stepgrad.http.Body;
import org.stepgrad.json.Json;
import org.stepgrad.spi.document.Document;

/** The engine service. It answers an attempt with the bare document, or with nothing if it declines. */
record RemoteEngine(Backend backend) implements EngineAccess {
    static final String CALLS = "/internal/calls";

    @Override
    public <Q, R> R call(EngineCall<Q, R> call, Q request) {
        return Json.read(post(call, request), call.reply());
    }

    @Override
    public <Q> Document document(EngineCall<Q, ? extends Document> call, Q request) {
        return new EncodedDocument(Body.of(post(call, request)));
    }

    @Override
    public <Q> Optional<Document> attempt(EngineCall<Q, Attempt> call, Q request) {
        byte[] json = post(call, request);
        return json.length == 0 ? Optional.empty() : Optional.of(new EncodedDocument(Body.of(json)));
    }

    private <Q> byte[] post(EngineCall<Q, ?> call, Q request) {
        BackendLimits limits = backend.limits();
        long timeout = switch (call.effort()) {
            case INSTANT -> limits.instantTimeoutMillis();
            case SHORT, LARGE -> limits.timeoutMillis();
            case LONG -> limits.longTimeoutMillis();
        };
        return backend.post(CALLS + "/" + call.name(), Json.write(request), timeout);
    }

    @Override
    public boolean inProcess() {
        return false;
    }
}
