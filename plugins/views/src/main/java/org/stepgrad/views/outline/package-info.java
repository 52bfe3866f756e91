/** The trace as headings and lines, worded once for every format that prints it. */
@NullMarked
package org.stepgrad.views.outline;

import org.jspecify.annotations.NullMarked;
