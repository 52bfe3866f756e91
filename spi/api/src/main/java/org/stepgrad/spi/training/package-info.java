/** The training document: snapshots of a model while it learns. Plugins read these records and never construct them. */
@NullMarked
package org.stepgrad.spi.training;

import org.jspecify.annotations.NullMarked;
