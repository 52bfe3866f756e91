/** The renderers as a service for the gateway. */
@NullMarked
package org.stepgrad.render.app;

import org.jspecify.annotations.NullMarked;
