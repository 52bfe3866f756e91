/** What a renderer plugin implements, and how it refuses a request. */
@NullMarked
package org.stepgrad.spi;

import org.jspecify.annotations.NullMarked;
