package org.stepgrad.spi.training;

/**
 * A summary of a tensor's elements.
 *
 * @param rms the root of their mean square
 * @param zeros how many are exactly 0
 */
public record Statistics(int count, double minimum, double maximum, double mean, double rms, int zeros) {}
