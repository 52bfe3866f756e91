/** Reads programs and input values as people type them. Every piece keeps its place in the text. */
@NullMarked
package org.stepgrad.engine.language;

import org.jspecify.annotations.NullMarked;
