/** A computation as a Python script that repeats and checks it. */
@NullMarked
package org.stepgrad.plugin.numpy;

import org.jspecify.annotations.NullMarked;
