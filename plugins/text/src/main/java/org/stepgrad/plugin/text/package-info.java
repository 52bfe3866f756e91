/** The step-by-step trace as plain text. */
@NullMarked
package org.stepgrad.plugin.text;

import org.jspecify.annotations.NullMarked;
