package org.stepgrad.plugin.text;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.notation.Phrase;
import org.stepgrad.spi.notation.PhraseBuilder;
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
    // In bytes: what is written at once, and a little more than a scalar step takes.
    private static final int CHUNK = 1 << 16;
    private static final int STEP_LENGTH = 224;

    private static final String BEFORE_REMARK = "   ";
    private static final Phrase LINE_END = Phrase.of("\n");
    private static final Phrase TWO_LINE_ENDS = Phrase.of("\n\n");
    private static final Run INDENT = new Run(" "::repeat);
    private static final Run AFTER_LABEL = new Run(columns -> ":" + " ".repeat(columns));
    private static final Run DOUBLE_RULE = Run.underline("═");
    private static final Run SINGLE_RULE = Run.underline("─");
    private static final Run ASCII_DOUBLE_RULE = Run.underline("=");
    private static final Run ASCII_SINGLE_RULE = Run.underline("-");

    /** One character repeated, cut in advance to every length that fits the page. */
    private static final class Run {
        private final Phrase[] byLength = new Phrase[PAGE_WIDTH + 1];

        Run(IntFunction<String> text) {
            Arrays.setAll(byLength, columns -> Phrase.of(text.apply(columns)));
        }

        static Run underline(String character) {
            return new Run(columns -> "\n" + character.repeat(columns) + "\n");
        }

        Phrase of(int columns) {
            return byLength[Math.min(columns, PAGE_WIDTH)];
        }
    }

    private final OutputStream out;
    private final PhraseBuilder page;
    private final Run sectionRule;
    private final Run stepRule;
    private boolean started;

    private TracePrinter(Outline outline, OutputStream out) {
        this.out = out;
        this.page = new PhraseBuilder(
                Math.min(CHUNK, STEP_LENGTH * outline.document().steps().size()));
        this.sectionRule = outline.notation() == Notation.CODE ? ASCII_DOUBLE_RULE : DOUBLE_RULE;
        this.stepRule = outline.notation() == Notation.CODE ? ASCII_SINGLE_RULE : SINGLE_RULE;
    }

    static void write(Outline outline, OutputStream out) throws IOException {
        TracePrinter printer = new TracePrinter(outline, out);
        outline.print(printer);
        printer.page.moveTo(out);
    }

    @Override
    public void print(Entry entry) throws IOException {
        if (started) {
            page.append(entry.level() == Entry.Level.SECTION ? TWO_LINE_ENDS : LINE_END);
        }
        started = true;
        Caption heading = entry.heading();
        int indent = 2;
        if (entry.level() != Entry.Level.DETAIL) {
            heading.appendTo(page)
                    .append((entry.level() == Entry.Level.SECTION ? sectionRule : stepRule).of(heading.width()));
        } else if (!heading.isEmpty()) {
            heading.appendTo(page.append(INDENT.of(indent))).append(LINE_END);
            indent = 4;
        }
        List<Line> lines = entry.lines();
        int column = column(entry, indent);
        for (int i = 0, count = lines.size(); i < count; i++) {
            print(lines.get(i), indent, column);
        }
        if (page.length() > CHUNK) {
            page.moveTo(out);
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
            column = Math.max(column, indent + lines.get(i).label().width() + ": ".length());
        }
        return Math.min(column, PAGE_WIDTH - NARROWEST_BODY);
    }

    private void print(Line line, int indent, int column) {
        int start = column;
        if (line.label().isEmpty()) {
            page.append(INDENT.of(column));
        } else {
            int used = indent + line.label().width() + ":".length();
            start = Math.max(column, used + 1);
            line.label().appendTo(page.append(INDENT.of(indent))).append(AFTER_LABEL.of(start - used));
        }
        if (line.isProse()) {
            appendProse(line.remark(), start);
        } else {
            Phrase remark =
                    line.remark().isEmpty() ? Phrase.EMPTY : Phrase.of(BEFORE_REMARK + "(" + line.remark() + ")");
            if (line.width() + remark.width() <= PAGE_WIDTH - start) {
                line.appendTo(page);
                if (!remark.isEmpty()) {
                    page.append(remark);
                }
            } else {
                appendBlock(line.terms(), line.remark(), start);
            }
        }
        page.append(LINE_END);
    }

    private void appendBlock(List<Term> terms, String remark, int start) {
        Term first = terms.get(0);
        if (terms.size() == 1 && first.lead().isEmpty() && first.math().indexOf('\n') < 0 && remark.isEmpty()) {
            // A long definition or rule has no sign to break at.
            appendProse(first.math(), start);
            return;
        }
        Block block = new Block(Math.max(NARROWEST_BODY, PAGE_WIDTH - start), 2);
        terms.forEach(term -> block.add(term.lead(), term.math()));
        if (!remark.isEmpty()) {
            block.add(BEFORE_REMARK, "(" + remark + ")");
        }
        page.append(Phrase.of(block.text("\n" + INDENT.of(start))));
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
            page.append(Phrase.of(prose.substring(done, end))).append(LINE_END).append(INDENT.of(start));
            done = end + 1;
        }
        page.append(Phrase.of(prose.substring(done)));
    }
}
