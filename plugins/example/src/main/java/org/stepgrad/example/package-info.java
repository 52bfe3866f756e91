/** A renderer plugin to copy. */
@NullMarked
package org.stepgrad.example;

import org.jspecify.annotations.NullMarked;
