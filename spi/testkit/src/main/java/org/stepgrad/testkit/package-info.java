/** The contract that every renderer is tested against, and its sample documents. */
@NullMarked
package org.stepgrad.testkit;

import org.jspecify.annotations.NullMarked;
