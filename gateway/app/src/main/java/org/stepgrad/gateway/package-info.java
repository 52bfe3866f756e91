/** The gateway's command line. */
@NullMarked
package org.stepgrad.gateway;

import org.jspecify.annotations.NullMarked;
