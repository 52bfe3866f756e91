package org.stepgrad.gateway.backend;

import java.util.Optional;
import org.stepgrad.engine.call.Attempt;
import org.stepgrad.engine.call.EngineCall;
import org.stepgrad.http.Lane;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Document;

/** The engine, wherever it runs. */
public interface EngineAccess {
    /**
     * Makes a call and waits for its reply, so it belongs on a worker thread or in a {@link Lane}.
     *
     * @throws Refusal the same one in one process or three, or {@value Problem#UNAVAILABLE} if the service does not answer
     */
    <Q, R> R call(EngineCall<Q, R> call, Q request);

    /** The same, for a document that is only passed on to a reply or a renderer. It may be an {@link EncodedDocument}. */
    default <Q> Document document(EngineCall<Q, ? extends Document> call, Q request) {
        return call(call, request);
    }

    /** As {@link #document}, for a call that may decline. */
    default <Q> Optional<Document> attempt(EngineCall<Q, Attempt> call, Q request) {
        return Optional.ofNullable(call(call, request).document());
    }

    /** Whether a call waits for nothing, so that an instant one may be made on the event loop. */
    boolean inProcess();
}
