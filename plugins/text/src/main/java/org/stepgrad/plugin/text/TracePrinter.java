package org.stepgrad.plugin.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.notation.TextWidth;
import org.stepgrad.views.outline.Block;
import org.stepgrad.views.outline.Caption;
import org.stepgrad.views.outline.Entry;
import org.stepgrad.views.outline.Line;
import org.stepgrad.views.outline.Outline;
import org.stepgrad.views.outline.Term;

/** Lays the outline out for a fixed-width font: underlined headings, labels on the left, mathematics in one column. */
final class TracePrinter implements Outline.Printer {
    private static final int PAGE_WIDTH = 120;
    private static final int NARROWEST_BODY = 40;
    // Where the mathematics starts unless a label is longer, so that it lines up from one step to the next.
    private static final int FORWARD_COLUMN = 11;
    private static final int BACKWARD_COLUMN = 26;
    // In characters: what is written at once, and a little more than a scalar step takes.
    private static final int CHUNK = 1 << 16;
    private static final int STEP_LENGTH = 256;
    private static final Run SPACES = new Run(" ");
    private static final Run DOUBLE_RULE = new Run("═");
    private static final Run SINGLE_RULE = new Run("─");
    private static final Run ASCII_DOUBLE_RULE = new Run("=");
    private static final Run ASCII_SINGLE_RULE = new Run("-");

    /** One character repeated, cut in advance to every length that fits the page. */
    private static final class Run {
        private final String[] byLength = new String[PAGE_WIDTH + 1];

        Run(String character) {
            Arrays.setAll(byLength, character::repeat);
        }

        StringBuilder append(int columns, StringBuilder page) {
            return page.append(byLength[Math.min(columns, PAGE_WIDTH)]);
        }
    }

    private final OutputStream out;
    private final StringBuilder page;
    private final Run sectionRule;
    private final Run stepRule;
    private boolean started;

    private TracePrinter(Outline outline, OutputStream out) {
        this.out = out;
        this.page = new StringBuilder(
                Math.min(CHUNK, STEP_LENGTH * outline.document().steps().size()));
        this.sectionRule = outline.notation() == Notation.CODE ? ASCII_DOUBLE_RULE : DOUBLE_RULE;
        this.stepRule = outline.notation() == Notation.CODE ? ASCII_SINGLE_RULE : SINGLE_RULE;
    }

    static void write(Outline outline, OutputStream out) throws IOException {
        TracePrinter printer = new TracePrinter(outline, out);
        outline.print(printer);
        printer.flush();
    }

    private void flush() throws IOException {
        out.write(page.toString().getBytes(StandardCharsets.UTF_8));
        page.setLength(0);
    }

    @Override
    public void print(Entry entry) throws IOException {
        if (started) {
            page.append(entry.level() == Entry.Level.SECTION ? "\n\n" : "\n");
        }
        started = true;
        Caption heading = entry.heading();
        int indent = 2;
        if (entry.level() != Entry.Level.DETAIL) {
            append(heading).append('\n');
            Run rule = entry.level() == Entry.Level.SECTION ? sectionRule : stepRule;
            rule.append(TextWidth.of(heading.words()) + mathWidth(heading), page)
                    .append('\n');
        } else if (!heading.isEmpty()) {
            page.append("  ");
            append(heading).append('\n');
            indent = 4;
        }
        List<Line> lines = entry.lines();
        int column = column(entry, indent);
        for (int i = 0, count = lines.size(); i < count; i++) {
            print(lines.get(i), indent, column);
        }
        if (page.length() > CHUNK) {
            flush();
        }
    }

    private static int column(Entry entry, int indent) {
        List<Line> lines = entry.lines();
        if (lines.isEmpty() || lines.get(0).label().isEmpty()) {
            return indent;
        }
        int column = entry.level() == Entry.Level.DETAIL || entry.kind() == Entry.Kind.INCOMING
                ? BACKWARD_COLUMN
                : FORWARD_COLUMN;
        for (int i = 0, count = lines.size(); i < count; i++) {
            column = Math.max(column, indent + labelWidth(lines.get(i).label()) + 1);
        }
        return Math.min(column, PAGE_WIDTH - NARROWEST_BODY);
    }

    /** With its colon. A label's words are the outline's own, and ASCII. */
    private static int labelWidth(Caption label) {
        return label.isEmpty() ? 0 : label.words().length() + mathWidth(label) + 1;
    }

    private static int mathWidth(Caption caption) {
        return caption.math().isEmpty() ? 0 : TextWidth.of(caption.math()) + 1;
    }

    private StringBuilder append(Caption caption) {
        page.append(caption.words());
        return caption.math().isEmpty() ? page : page.append(' ').append(caption.math());
    }

    private void print(Line line, int indent, int column) {
        int start = column;
        if (line.label().isEmpty()) {
            SPACES.append(column, page);
        } else {
            int used = indent + labelWidth(line.label());
            start = Math.max(column, used + 1);
            SPACES.append(indent, page);
            SPACES.append(start - used, append(line.label()).append(':'));
        }
        if (line.terms().isEmpty()) {
            appendProse(line.remark(), start);
        } else if (fitsOnOneLine(line, PAGE_WIDTH - start)) {
            appendFlat(line);
        } else {
            appendBlock(line, start);
        }
        page.append('\n');
    }

    private static boolean fitsOnOneLine(Line line, int room) {
        List<Term> terms = line.terms();
        int length = line.remark().length();
        for (int i = 0, count = terms.size(); i < count; i++) {
            String math = terms.get(i).math();
            length += math.length() + " = ".length();
            if (math.indexOf('\n') >= 0) {
                return false;
            }
        }
        return length <= room;
    }

    private void appendFlat(Line line) {
        List<Term> terms = line.terms();
        for (int i = 0, count = terms.size(); i < count; i++) {
            Term term = terms.get(i);
            if (isSpaced(term, i)) {
                page.append(' ');
            }
            if (!term.sign().isEmpty()) {
                page.append(term.sign()).append(' ');
            }
            page.append(term.math());
        }
        if (!line.remark().isEmpty()) {
            page.append("   (").append(line.remark()).append(')');
        }
    }

    private static boolean isSpaced(Term term, int place) {
        return place > 0 && !term.sign().equals(Term.COMMA);
    }

    private void appendBlock(Line line, int start) {
        Term first = line.terms().get(0);
        if (line.terms().size() == 1
                && first.sign().isEmpty()
                && first.math().indexOf('\n') < 0
                && line.remark().isEmpty()) {
            // A long definition or rule has no sign to break at.
            appendProse(first.math(), start);
            return;
        }
        Block block = new Block(Math.max(NARROWEST_BODY, PAGE_WIDTH - start), 2);
        for (int i = 0; i < line.terms().size(); i++) {
            Term term = line.terms().get(i);
            block.add(term.sign().isEmpty() ? "" : (isSpaced(term, i) ? " " : "") + term.sign() + " ", term.math());
        }
        if (!line.remark().isEmpty()) {
            block.add("   ", "(" + line.remark() + ")");
        }
        page.append(block.text("\n" + " ".repeat(Math.min(start, PAGE_WIDTH))));
    }

    private void appendProse(String prose, int start) {
        int room = Math.max(NARROWEST_BODY, PAGE_WIDTH - start);
        int done = 0;
        while (prose.length() - done > room) {
            int end = prose.lastIndexOf(' ', done + room);
            end = end > done ? end : prose.indexOf(' ', done + room);
            if (end < 0) {
                break;
            }
            SPACES.append(start, page.append(prose.substring(done, end)).append('\n'));
            done = end + 1;
        }
        page.append(prose.substring(done));
    }
}
