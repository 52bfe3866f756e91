/** The engine's front door: a request in, a step document out. */
@NullMarked
package org.stepgrad.engine;

import org.jspecify.annotations.NullMarked;
