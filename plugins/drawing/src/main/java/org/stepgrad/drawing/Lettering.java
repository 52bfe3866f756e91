package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.List;
import org.stepgrad.spi.notation.TensorFormatter.Grid;
import org.stepgrad.views.graph.Label;
import org.stepgrad.views.graph.Value;

/** A label set in type: lines of text and bracketed grids, centred on x = 0 and running down from y = 0. */
final class Lettering {
    static final double SIZE = 16;

    private static final double CELL_SIZE = 14;
    private static final double SMALL_SIZE = 12;
    private static final double LINE = 20;
    private static final double ROW = 17;
    private static final double SMALL_LINE = 15;
    private static final double BETWEEN_COLUMNS = 11;
    private static final double INSIDE_BRACKET = 7;
    private static final double WIDEST_LINE = 320;
    // A name this short stays beside its value, however wide that is.
    private static final double SHORT_NAME = 56;

    /** What a run is, which decides its colour and weight. */
    enum Role {
        FORMULA,
        CELL,
        CAPTION,
        ASIDE
    }

    /** Text centred on x, with its baseline at y. {@code strong} follows {@code text} in bold. */
    record Run(Role role, double x, double y, double size, double width, String text, String strong) {}

    /** A pair of square brackets around a rectangle. */
    record Brackets(double left, double top, double right, double bottom) {}

    private final Typeface face;
    private final List<Run> runs = new ArrayList<>();
    private final List<Brackets> brackets = new ArrayList<>();
    private double width;
    private double height;

    /** A value alone. */
    Lettering(Value value, Typeface face) {
        this.face = face;
        add(new Label.Line("", "", value), 0);
    }

    /** A label. A value goes beneath its formula where the two would be wider than {@code room}. */
    Lettering(Label label, Typeface face, double room) {
        this.face = face;
        if (!label.caption().isEmpty()) {
            addSmall(Role.CAPTION, label.caption());
        }
        label.lines().forEach(line -> add(line, room));
    }

    private void add(Label.Line line, double room) {
        Value value = line.value();
        if (value == null) {
            addText(line.text());
            return;
        }
        String lead = line.text().isEmpty() ? "" : line.text() + " " + line.relation() + " ";
        double leadWidth = face.width(lead, SIZE);
        if (value.scalar()) {
            if (leadWidth <= SHORT_NAME || leadWidth + face.width(value.text(), SIZE) <= room) {
                addRun(lead, value.text());
            } else {
                addText(line.text());
                addRun(line.relation() + " ", value.text());
            }
            return;
        }
        Columns columns = new Columns(value.grids());
        boolean beside = leadWidth <= SHORT_NAME || leadWidth + columns.width <= room;
        if (!beside) {
            addText(lead.strip());
        }
        double before = beside && !lead.isEmpty() ? leadWidth + 3 : 0;
        double left = -(before + columns.width) / 2;
        double top = height;
        // The name is written first, so that the text reads in order.
        int position = runs.size();
        value.grids().forEach(grid -> addGrid(grid, columns, left + before));
        if (before > 0) {
            double baseline = (top + height) / 2 + SIZE * 0.34;
            runs.add(
                    position,
                    new Run(Role.FORMULA, left + before / 2 - 4, baseline, SIZE, before - 8, lead.strip(), ""));
        }
        width = Math.max(width, before + columns.width);
        if (!value.shape().isEmpty()) {
            addSmall(Role.ASIDE, value.shape());
        }
    }

    private void addText(String text) {
        face.wrap(text, SIZE, WIDEST_LINE).forEach(part -> addRun(part, ""));
    }

    private void addRun(String text, String strong) {
        addLine(Role.FORMULA, SIZE, LINE, text, strong);
    }

    private void addSmall(Role role, String text) {
        face.wrap(text, SMALL_SIZE, WIDEST_LINE).forEach(part -> addLine(role, SMALL_SIZE, SMALL_LINE, part, ""));
    }

    private void addLine(Role role, double size, double lineHeight, String text, String strong) {
        double bold = role == Role.CAPTION ? 1.1 : 1;
        double runWidth = face.width(text, size) * bold + face.width(strong, size);
        runs.add(new Run(role, 0, height + lineHeight / 2 + size * 0.34, size, runWidth, text, strong));
        width = Math.max(width, runWidth);
        height += lineHeight;
    }

    private void addGrid(Grid grid, Columns columns, double left) {
        if (grid.rows().isEmpty()) {
            runs.add(new Run(Role.CELL, left + columns.width / 2, height + ROW * 0.6, CELL_SIZE, CELL_SIZE, "...", ""));
            height += ROW;
            return;
        }
        double top = height + 2;
        double bottom = top + grid.rows().size() * ROW + 2;
        if (!grid.index().isEmpty()) {
            double baseline = (top + bottom) / 2 + SMALL_SIZE * 0.34;
            runs.add(new Run(Role.ASIDE, left + columns.index / 2 - 2, baseline, SMALL_SIZE, 0, grid.index(), ""));
        }
        brackets.add(new Brackets(left + columns.index, top, left + columns.width, bottom));
        double baseline = top + 1 + ROW / 2 + CELL_SIZE * 0.35;
        for (List<String> row : grid.rows()) {
            double x = left + columns.index + INSIDE_BRACKET;
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                double cellWidth = face.width(cell, CELL_SIZE);
                double centre = isNumber(cell)
                        ? columns.beforePoint[column] - beforePoint(cell) + cellWidth / 2
                        : columns.width(column) / 2;
                runs.add(new Run(Role.CELL, x + centre, baseline, CELL_SIZE, cellWidth, cell, ""));
                x += columns.width(column) + BETWEEN_COLUMNS;
            }
            baseline += ROW;
        }
        height = bottom + 2;
    }

    private static boolean isNumber(String cell) {
        return Character.isDigit(cell.charAt(cell.length() - 1));
    }

    private double beforePoint(String number) {
        int point = number.indexOf('.');
        return face.width(point < 0 ? number : number.substring(0, point), CELL_SIZE);
    }

    /** The widths that line a tensor's numbers up on their decimal points. */
    private final class Columns {
        private final double[] beforePoint;
        private final double[] fromPoint;
        private final double[] words;
        private double index;
        private double width;

        Columns(List<Grid> grids) {
            int count = grids.get(0).rows().get(0).size();
            beforePoint = new double[count];
            fromPoint = new double[count];
            words = new double[count];
            for (Grid grid : grids) {
                index = grid.index().isEmpty() ? index : Math.max(index, face.width(grid.index(), SMALL_SIZE) + 6);
                grid.rows().forEach(this::include);
            }
            width = index + 2 * INSIDE_BRACKET + (count - 1) * BETWEEN_COLUMNS;
            for (int column = 0; column < count; column++) {
                width += width(column);
            }
        }

        private void include(List<String> row) {
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                double whole = face.width(cell, CELL_SIZE);
                if (isNumber(cell)) {
                    beforePoint[column] = Math.max(beforePoint[column], beforePoint(cell));
                    fromPoint[column] = Math.max(fromPoint[column], whole - beforePoint(cell));
                } else {
                    words[column] = Math.max(words[column], whole);
                }
            }
        }

        double width(int column) {
            return Math.max(words[column], beforePoint[column] + fromPoint[column]);
        }
    }

    List<Run> runs() {
        return runs;
    }

    List<Brackets> brackets() {
        return brackets;
    }

    double width() {
        return width;
    }

    double height() {
        return height;
    }
}
