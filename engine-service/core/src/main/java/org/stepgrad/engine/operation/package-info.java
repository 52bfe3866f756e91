/** The catalog. Each operation is declared once: its call, its forward formula, its backward rules and an example. */
@NullMarked
package org.stepgrad.engine.operation;

import org.jspecify.annotations.NullMarked;
