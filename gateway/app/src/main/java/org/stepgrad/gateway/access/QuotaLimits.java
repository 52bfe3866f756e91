package org.stepgrad.gateway.access;

/**
 * What one caller may ask of one gateway: the settings under {@code stepgrad.quota}. A minute's worth may come at once.
 *
 * @param keyPerMinute calls with one API key, which may speak for a whole LMS
 * @param personPerMinute calls of one signed-in person, whose page calls as they type
 * @param addressPerMinute calls without credentials from one address, which a lecture hall may share
 * @param submissionsPerMinute attempts in one learner's name, whoever sends them
 * @param trainingsAtOnce training runs of one key, person or address that are running or waiting
 */
public record QuotaLimits(
        int keyPerMinute, int personPerMinute, int addressPerMinute, int submissionsPerMinute, int trainingsAtOnce) {
    public static final QuotaLimits DEFAULT = new QuotaLimits(60_000, 1_200, 30_000, 60, 8);
}
