/** Times every feature through every interface, on inputs that are generated afresh for each call. */
@NullMarked
package org.stepgrad.benchmark;

import org.jspecify.annotations.NullMarked;
