package org.stepgrad.spi.notation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Tensor;

/** The one way that tensors are shown: every value up to a budget, and past it the corners, ellipses and the shape. */
public final class TensorFormatter {
    /** The elements that a graph's label shows. */
    public static final int GRAPH_BUDGET = 16;

    /** The elements that a trace shows. */
    public static final int TEXT_BUDGET = 32;

    /** A longer vector goes on several lines, where it would not fit on one. */
    public static final int ROW_LENGTH = 8;

    private static final int LONGEST_LINE = 64;
    private static final int GAP = -1;
    private static final int MOST_AROUND_A_GAP = 6;

    /**
     * One matrix of a tensor, as the cells to draw. A scalar is one cell and a vector one row.
     *
     * @param index where the matrix is in a tensor of three or more axes, such as {@code [0, 1]}; otherwise empty
     */
    public record Grid(String index, List<List<String>> rows) {}

    private final Notation notation;
    private final NumberFormatter numbers;
    private final int budget;

    /** A formatter that shows at most {@code budget} elements, each to {@code digits} significant digits. */
    public TensorFormatter(Notation notation, int digits, int budget) {
        this.notation = notation;
        this.numbers = new NumberFormatter(digits);
        this.budget = budget;
    }

    /** One number. */
    public String number(double value) {
        String text = numbers.text(value);
        if (notation == Notation.LATEX) {
            return Double.isFinite(value) && text.indexOf('e') < 0 ? text : Latex.number(text);
        }
        return Double.isInfinite(value) ? text.replace("Infinity", notation == Notation.MATHBOOK ? "∞" : "inf") : text;
    }

    /** Whether some values are left out, so that a view adds {@link Tensor#shapeText() the shape}. */
    public boolean elides(Tensor tensor) {
        return tensor.size() > budget;
    }

    /** Whether any value that is shown is rounded. */
    public boolean rounds(Tensor tensor) {
        return tensor.rank() == 0 ? numbers.rounds(tensor.get(0)) : rounds(tensor, shown(tensor), 0, 0);
    }

    private boolean rounds(Tensor tensor, int[][] shown, int axis, int position) {
        if (axis == shown.length) {
            return numbers.rounds(tensor.get(position));
        }
        for (int index : shown[axis]) {
            if (index != GAP && rounds(tensor, shown, axis + 1, position * tensor.length(axis) + index)) {
                return true;
            }
        }
        return false;
    }

    /** The tensor as text with one row a line and its columns lined up, or as a LaTeX matrix. */
    public String text(Tensor tensor) {
        return format(tensor, true);
    }

    /** The tensor on one line. */
    public String inline(Tensor tensor) {
        return format(tensor, false);
    }

    /** The cells, for a view that draws its own grid. A gap between matrices is a grid with no rows. */
    public List<Grid> grids(Tensor tensor) {
        List<Grid> grids = new ArrayList<>();
        collect(tensor, shown(tensor), 0, 0, "", grids);
        return grids;
    }

    private void collect(Tensor tensor, int[][] shown, int axis, int position, String index, List<Grid> grids) {
        if (axis >= shown.length - 2) {
            grids.add(new Grid(index.isEmpty() ? "" : "[" + index + "]", rows(tensor, shown, position)));
            return;
        }
        for (int at : shown[axis]) {
            if (at == GAP) {
                grids.add(new Grid("", List.of()));
            } else {
                collect(
                        tensor,
                        shown,
                        axis + 1,
                        position * tensor.length(axis) + at,
                        index.isEmpty() ? "" + at : index + ", " + at,
                        grids);
            }
        }
    }

    private List<List<String>> rows(Tensor tensor, int[][] shown, int matrix) {
        int rank = shown.length;
        int height = rank < 2 ? 1 : tensor.length(rank - 2);
        int width = rank < 1 ? 1 : tensor.length(rank - 1);
        List<List<String>> rows = new ArrayList<>();
        for (int row : rank < 2 ? new int[1] : shown[rank - 2]) {
            List<String> cells = new ArrayList<>();
            for (int column : rank < 1 ? new int[1] : shown[rank - 1]) {
                cells.add(
                        row == GAP || column == GAP
                                ? ellipsis(row == GAP, column == GAP)
                                : number(tensor.get((matrix * height + row) * width + column)));
            }
            rows.add(cells);
        }
        return rows;
    }

    private String ellipsis(boolean down, boolean across) {
        return switch (notation) {
            case MATHBOOK -> !down ? "…" : across ? "⋱" : "⋮";
            case LATEX -> !down ? "\\cdots" : across ? "\\ddots" : "\\vdots";
            case CODE, NUMPY -> "...";
        };
    }

    /** The indices to show along each axis, with {@link #GAP} where some are skipped. */
    private int[][] shown(Tensor tensor) {
        int[] kept = new int[tensor.rank()];
        Arrays.setAll(
                kept, axis -> elides(tensor) ? Math.min(tensor.length(axis), MOST_AROUND_A_GAP) : tensor.length(axis));
        while (elides(tensor)
                && Arrays.stream(kept).asDoubleStream().reduce(1, (a, b) -> a * b) > Math.max(budget, 1)) {
            int longest = 0;
            for (int axis = 1; axis < kept.length; axis++) {
                longest = kept[axis] > kept[longest] ? axis : longest;
            }
            kept[longest]--;
        }
        int[][] shown = new int[kept.length][];
        for (int axis = 0; axis < kept.length; axis++) {
            int length = tensor.length(axis);
            int count = kept[axis];
            int head = count == length ? length : (count + 1) / 2;
            shown[axis] = new int[count == length ? length : count + 1];
            Arrays.setAll(shown[axis], i -> i < head ? i : i == head ? GAP : length - 1 - count + i);
        }
        return shown;
    }

    private String format(Tensor tensor, boolean lined) {
        if (tensor.rank() == 0) {
            return number(tensor.get(0));
        }
        List<Grid> grids = grids(tensor);
        if (notation == Notation.LATEX) {
            String whole = tensor.rank() == 1
                    ? latexVector(grids.get(0).rows().get(0))
                    : tensor.rank() == 2 ? latexMatrix(grids.get(0)) : latexStack(grids);
            return tensor.rank() > 2 || elides(tensor)
                    ? "\\underset{" + tensor.shapeText() + "}{" + whole + "}"
                    : whole;
        }
        int[][] shown = shown(tensor);
        int[] widths = new int[shown[shown.length - 1].length];
        for (Grid grid : lined ? grids : List.<Grid>of()) {
            for (List<String> row : grid.rows()) {
                Arrays.setAll(
                        widths,
                        column -> Math.max(widths[column], row.get(column).length()));
            }
        }
        StringBuilder text = new StringBuilder();
        nest(
                shown,
                0,
                new ArrayDeque<>(
                        grids.stream().flatMap(grid -> grid.rows().stream()).toList()),
                widths,
                lined,
                text);
        if (lined && tensor.rank() == 1 && text.length() > LONGEST_LINE && widths.length > ROW_LENGTH) {
            return wrapped(grids.get(0).rows().get(0));
        }
        return elides(tensor)
                ? text.append(" shape ").append(tensor.shapeText()).toString()
                : text.toString();
    }

    private void nest(
            int[][] shown, int axis, Deque<List<String>> rows, int[] widths, boolean lined, StringBuilder text) {
        text.append('[');
        List<String> row = axis == shown.length - 1 ? rows.remove() : null;
        for (int i = 0; i < shown[axis].length; i++) {
            if (i > 0) {
                text.append(row == null && lined ? ",\n" + " ".repeat(axis + 1) : ", ");
            }
            if (row != null) {
                text.append(" ".repeat(Math.max(0, widths[i] - row.get(i).length())))
                        .append(row.get(i));
            } else if (shown[axis][i] == GAP && axis < shown.length - 2) {
                text.append(ellipsis(false, true));
            } else {
                nest(shown, axis + 1, rows, widths, lined, text);
            }
        }
        text.append(']');
    }

    private static String wrapped(List<String> cells) {
        int width = cells.stream().mapToInt(String::length).max().orElse(0);
        List<String> padded = cells.stream()
                .map(cell -> " ".repeat(width - cell.length()) + cell)
                .toList();
        return "[" + String.join(",\n ", lines(padded, ", ")) + "]";
    }

    private static List<String> lines(List<String> cells, String separator) {
        List<String> lines = new ArrayList<>();
        for (int start = 0; start < cells.size(); start += ROW_LENGTH) {
            lines.add(String.join(separator, cells.subList(start, Math.min(start + ROW_LENGTH, cells.size()))));
        }
        return lines;
    }

    /** A vector is neither a row nor a column, and its commas tell it from a matrix of one row. */
    private static String latexVector(List<String> cells) {
        // In braces a minus sign is never spaced as a subtraction.
        List<String> lines = lines(
                cells.stream()
                        .map(cell -> cell.startsWith("-") ? "{" + cell + "}" : cell)
                        .toList(),
                ",\\ ");
        return "\\left["
                + (lines.size() == 1
                        ? lines.get(0)
                        : "\\begin{array}{l} " + String.join(", \\\\ ", lines) + " \\end{array}")
                + "\\right]";
    }

    /** An array, since bmatrix centres its columns and stops at ten. */
    private static String latexMatrix(Grid grid) {
        if (grid.rows().isEmpty()) {
            return "\\cdots";
        }
        String start = "\\left[\\begin{array}{" + "r".repeat(grid.rows().get(0).size()) + "} ";
        return grid.rows().stream()
                .map(row -> String.join(" & ", row))
                .collect(Collectors.joining(" \\\\ ", start, " \\end{array}\\right]"));
    }

    private static String latexStack(List<Grid> grids) {
        List<String> matrices = grids.stream().map(TensorFormatter::latexMatrix).toList();
        if (grids.size() * grids.get(0).rows().get(0).size() <= ROW_LENGTH) {
            return "\\left[" + String.join(",\\ ", matrices) + "\\right]";
        }
        return "\\left[\\begin{array}{c} " + String.join(" \\\\[1ex] ", matrices) + " \\end{array}\\right]";
    }
}
