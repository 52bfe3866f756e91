/** From syntax to graph: names are resolved, calls are bound to the catalog, and what does not fit is explained. */
@NullMarked
package org.stepgrad.engine.compile;

import org.jspecify.annotations.NullMarked;
