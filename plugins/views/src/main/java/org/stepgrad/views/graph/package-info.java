/** A computation as labelled nodes and edges, with no positions. Mermaid and SVG are two printings of it. */
@NullMarked
package org.stepgrad.views.graph;

import org.jspecify.annotations.NullMarked;
