/** Formula trees. Each node carries both how it is evaluated and how it is written, so the two cannot drift apart. */
@NullMarked
package org.stepgrad.engine.formula;

import org.jspecify.annotations.NullMarked;
