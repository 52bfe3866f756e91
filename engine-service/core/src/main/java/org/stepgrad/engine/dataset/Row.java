package org.stepgrad.engine.dataset;

import java.util.List;

/**
 * One record of a CSV file, with its cells trimmed.
 *
 * @param line where it starts, counted from 1
 */
record Row(long line, List<String> cells) {
    /** A cell; empty past the end of the row. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    int filled() {
        return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    int numbers() {
        return (int) cells.stream().filter(DecimalMark::isNumber).count();
    }
}
