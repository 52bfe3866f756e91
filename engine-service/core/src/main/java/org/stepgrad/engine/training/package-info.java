/** Runs a train request on the graphs and rules that explain a program, and records its captured steps. */
@NullMarked
package org.stepgrad.engine.training;

import org.jspecify.annotations.NullMarked;
