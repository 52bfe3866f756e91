/** The backward pass in an order that a learner chose, right or wrong. */
@NullMarked
package org.stepgrad.engine.replay;

import org.jspecify.annotations.NullMarked;
