/** The step-by-step trace as LaTeX. */
@NullMarked
package org.stepgrad.plugin.latex;

import org.jspecify.annotations.NullMarked;
