package org.stepgrad.gateway.backend;

/**
 * How long the gateway waits for a service: the settings under {@code stepgrad.backends}.
 *
 * @param silenceMillis after which a service that answers nothing at all, probes included, counts as frozen
 * @param instantTimeoutMillis for a small explanation or the list of renderers
 * @param timeoutMillis for other calls; longer than a plugin's own limit, so that the plugin gets the blame
 * @param longTimeoutMillis for training
 * @param attempts of a call whose connection fails; every call is pure, so it can be repeated
 * @param failuresToOpen failed calls in a row after which the service gets only probes, until it answers one
 */
public record BackendLimits(
        int connectTimeoutMillis,
        long silenceMillis,
        long instantTimeoutMillis,
        long timeoutMillis,
        long longTimeoutMillis,
        int attempts,
        int failuresToOpen) {
    public static final BackendLimits DEFAULT = new BackendLimits(1_000, 5_000, 10_000, 60_000, 900_000, 3, 3);
}
