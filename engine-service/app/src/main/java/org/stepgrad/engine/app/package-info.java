/** The engine as a service for the gateway. */
@NullMarked
package org.stepgrad.engine.app;

import org.jspecify.annotations.NullMarked;
