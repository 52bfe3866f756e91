/**
 * A training loop of your own, in Java. Start at {@link org.stepgrad.engine.loop.Model}. A call that cannot be served
 * throws {@link org.stepgrad.spi.Refusal}. No object here may be shared between threads.
 */
@NullMarked
package org.stepgrad.engine.loop;

import org.jspecify.annotations.NullMarked;
