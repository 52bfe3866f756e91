/** The step document. Plugins read these types and never construct them: a release may add components to any record. */
@NullMarked
package org.stepgrad.spi.document;

import org.jspecify.annotations.NullMarked;
