/** Stored assignments: each learner's variant and attempts, and the class's results. */
@NullMarked
package org.stepgrad.gateway.assignment;

import org.jspecify.annotations.NullMarked;
