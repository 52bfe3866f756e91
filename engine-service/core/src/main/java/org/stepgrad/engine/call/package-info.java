/** The engine's calls by name, so that a caller can make each in its own process or in the engine service. */
@NullMarked
package org.stepgrad.engine.call;

import org.jspecify.annotations.NullMarked;
