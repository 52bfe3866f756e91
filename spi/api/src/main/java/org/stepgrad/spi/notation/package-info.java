/** Printing of formulas, names, numbers and tensors, shared by every view. */
@NullMarked
package org.stepgrad.spi.notation;

import org.jspecify.annotations.NullMarked;
