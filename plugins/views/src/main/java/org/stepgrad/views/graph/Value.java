package org.stepgrad.views.graph;

import java.util.List;
import org.stepgrad.spi.notation.TensorFormatter;

/**
 * A tensor as a graph shows it.
 *
 * @param grids its cells, for a view that draws matrices
 * @param shape such as {@code shape (128, 64)} where the cells do not tell it; otherwise empty
 * @param text the same with brackets and the shape, a row to a line
 */
public record Value(boolean scalar, List<TensorFormatter.Grid> grids, String shape, String text) {}
