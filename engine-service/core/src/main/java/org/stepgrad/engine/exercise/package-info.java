/**
 * Graded practice from any program. A {@link org.stepgrad.engine.exercise.Sheet} lists every number of the two passes. A
 * working fills it in by the engine's own rules: exactly, from a learner's answers, or with a known slip.
 */
@NullMarked
package org.stepgrad.engine.exercise;

import org.jspecify.annotations.NullMarked;
