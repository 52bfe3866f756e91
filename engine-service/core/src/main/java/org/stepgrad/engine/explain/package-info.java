/** Runs a graph once and writes down every step as a document. */
@NullMarked
package org.stepgrad.engine.explain;

import org.jspecify.annotations.NullMarked;
