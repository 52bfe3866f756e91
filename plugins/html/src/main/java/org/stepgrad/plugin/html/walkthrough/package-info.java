/** A computation's graph and trace side by side, a step at a time, in one file. */
@NullMarked
package org.stepgrad.plugin.html.walkthrough;

import org.jspecify.annotations.NullMarked;
