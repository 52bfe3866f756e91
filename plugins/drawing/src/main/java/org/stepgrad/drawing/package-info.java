/** Lays a graph out with ELK and draws it as SVG, with no browser and no installed font. */
@NullMarked
package org.stepgrad.drawing;

import org.jspecify.annotations.NullMarked;
