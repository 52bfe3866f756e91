/** The {@code html} renderer, and what its pages share. */
@NullMarked
package org.stepgrad.plugin.html;

import org.jspecify.annotations.NullMarked;
