package org.stepgrad.gateway.backend;

/**
 * How long the gateway waits for a service: the settings under {@code stepgrad.backends}.
 *
 * @param instantTimeoutMillis for a small explanation or a health check
 * @param timeoutMillis for other calls; longer than a plugin's own limit, so that the plugin gets the blame
 * @param longTimeoutMillis for training
 * @param attempts of a call whose connection fails; every call is pure, so it can be repeated
 * @param failuresToOpen failed calls in a row after which the service is not called at all
 * @param openMillis how long it is then left alone before one call is let through
 */
public record BackendLimits(
        int connectTimeoutMillis,
        long instantTimeoutMillis,
        long timeoutMillis,
        long longTimeoutMillis,
        int attempts,
        int failuresToOpen,
        long openMillis) {
    static final BackendLimits DEFAULT = new BackendLimits(1_000, 10_000, 60_000, 900_000, 3, 3, 1_000);
}
