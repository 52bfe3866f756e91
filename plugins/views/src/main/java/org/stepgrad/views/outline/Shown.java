package org.stepgrad.views.outline;

/**
 * Numbers as the reader sees them: a tensor, or a formula with values in place of its names.
 *
 * @param rounded whether any of them has lost digits
 */
record Shown(String text, boolean rounded) {}
