package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.List;
import org.stepgrad.spi.notation.TextWidth;

/**
 * Sets texts of several lines side by side, level at the top, and starts a new band below where they would grow too wide.
 * A text of one line goes on from where the last one closed, so that it is not taken for a part of a matrix's first row.
 */
public final class Block {
    private final int widest;
    private final int indent;
    private final List<StringBuilder> lines = new ArrayList<>();
    private int top;
    private int width;
    private int lastRow;

    /** A block that breaks at {@code widest} columns, and indents each band after the first. */
    public Block(int widest, int indent) {
        this.widest = widest;
        this.indent = indent;
    }

    /** Adds {@code lead}, such as {@code " = "}, and then the text. The two stay together. */
    public void add(String lead, String text) {
        String[] rows = text.split("\n", -1);
        int textWidth = 0;
        for (String row : rows) {
            textWidth = Math.max(textWidth, TextWidth.of(row));
        }
        String shownLead = lead;
        if (width > indent && width + TextWidth.of(lead) + textWidth > widest) {
            top = lines.size();
            width = indent;
            lastRow = 0;
            shownLead = lead.stripLeading();
        } else if (rows.length > 1 && lastRow > 0) {
            width++;
        }
        int first = rows.length == 1 ? lastRow : 0;
        lastRow = first + rows.length - 1;
        put(first, width, shownLead);
        width += TextWidth.of(shownLead);
        for (int row = 0; row < rows.length; row++) {
            put(first + row, width, rows[row]);
        }
        width += textWidth;
    }

    private void put(int row, int column, String text) {
        if (top + row == lines.size()) {
            lines.add(new StringBuilder());
        }
        StringBuilder line = lines.get(top + row);
        line.append(" ".repeat(Math.max(0, column - TextWidth.of(line)))).append(text);
    }

    /** The lines, with {@code lineBreak} between them. */
    public String text(String lineBreak) {
        return String.join(lineBreak, lines);
    }
}
