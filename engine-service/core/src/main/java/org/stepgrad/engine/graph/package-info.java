/** A program as a graph, built once from shapes, and the passes that evaluate it any number of times. */
@NullMarked
package org.stepgrad.engine.graph;

import org.jspecify.annotations.NullMarked;
