/** The words that every view of a training document uses. */
@NullMarked
package org.stepgrad.views.training;

import org.jspecify.annotations.NullMarked;
