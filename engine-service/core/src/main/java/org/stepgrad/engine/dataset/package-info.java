/** Tables of examples, built in or read from CSV as spreadsheets save it, and the credits that travel with them. */
@NullMarked
package org.stepgrad.engine.dataset;

import org.jspecify.annotations.NullMarked;
