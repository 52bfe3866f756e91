package org.stepgrad.gateway.lti;

import java.util.Optional;
import java.util.function.Function;
import org.stepgrad.json.Settings;

/**
 * The numeric settings under {@code stepgrad.lti}.
 *
 * @param timeoutMillis for one whole request to an LMS
 * @param claimMillis how long other gateways leave a grade to the one that is sending it, and so how long a crash delays it
 */
public record LtiLimits(int timeoutMillis, int claimMillis) {
    static LtiLimits of(Function<String, Optional<String>> settings) {
        return Settings.read("stepgrad.lti", new LtiLimits(20_000, 30_000), settings);
    }
}
