/** The engine and the renderers as the gateway sees them: in this process, or behind a URL. */
@NullMarked
package org.stepgrad.gateway.backend;

import org.jspecify.annotations.NullMarked;
