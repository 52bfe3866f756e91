/** Finds renderers, keeps outside plugins apart from the host and each other, and calls them. */
@NullMarked
package org.stepgrad.render;

import org.jspecify.annotations.NullMarked;
