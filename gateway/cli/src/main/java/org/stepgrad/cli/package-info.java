/** The commands that need no server. They use no framework, so that they start fast. */
@NullMarked
package org.stepgrad.cli;

import org.jspecify.annotations.NullMarked;
