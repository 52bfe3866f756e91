/** The {@code svg} renderer. */
@NullMarked
package org.stepgrad.plugin.svg;

import org.jspecify.annotations.NullMarked;
