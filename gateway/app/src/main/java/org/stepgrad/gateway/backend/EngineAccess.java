package org.stepgrad.gateway.backend;

import org.stepgrad.engine.call.EngineCall;
import org.stepgrad.http.Lane;
import org.stepgrad.spi.Refusal;

/** The engine, wherever it runs. */
public interface EngineAccess {
    /**
     * Makes a call and waits for its reply, so it belongs on a worker thread or in a {@link Lane}.
     *
     * @throws Refusal the same one in one process or three, or {@value Problem#UNAVAILABLE} if the service does not answer
     */
    <Q, R> R call(EngineCall<Q, R> call, Q request);

    /** Whether a call waits for nothing, so that an instant one may be made on the event loop. */
    boolean inProcess();
}
