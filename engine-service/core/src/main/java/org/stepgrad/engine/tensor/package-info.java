/** Float64 arrays and the loops over them. Nothing here knows of derivatives. */
@NullMarked
package org.stepgrad.engine.tensor;

import org.jspecify.annotations.NullMarked;
