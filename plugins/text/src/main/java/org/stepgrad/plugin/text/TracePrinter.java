package org.stepgrad.plugin.text;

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
    private static final String[] SPACES = runs(' ');
    private static final String[] DOUBLE_RULES = runs('═');
    private static final String[] SINGLE_RULES = runs('─');
    private static final String[] ASCII_DOUBLE_RULES = runs('=');
    private static final String[] ASCII_SINGLE_RULES = runs('-');

    private final String[] sectionRules;
    private final String[] stepRules;
    private boolean started;

    TracePrinter(Notation notation) {
        this.sectionRules = notation == Notation.CODE ? ASCII_DOUBLE_RULES : DOUBLE_RULES;
        this.stepRules = notation == Notation.CODE ? ASCII_SINGLE_RULES : SINGLE_RULES;
    }

    private static String[] runs(char character) {
        String[] runs = new String[PAGE_WIDTH + 1];
        for (int length = 0; length < runs.length; length++) {
            runs[length] = String.valueOf(character).repeat(length);
        }
        return runs;
    }

    private static String run(String[] runs, int length) {
        return runs[Math.max(0, Math.min(length, PAGE_WIDTH))];
    }

    @Override
    public void print(Entry entry, StringBuilder text) {
        if (started) {
            text.append(entry.level() == Entry.Level.SECTION ? "\n\n" : "\n");
        }
        started = true;
        Caption heading = entry.heading();
        int indent = 2;
        if (entry.level() != Entry.Level.DETAIL) {
            append(heading, text).append('\n');
            text.append(run(
                            entry.level() == Entry.Level.SECTION ? sectionRules : stepRules,
                            TextWidth.of(heading.words()) + mathWidth(heading)))
                    .append('\n');
        } else if (!heading.isEmpty()) {
            append(heading, text.append("  ")).append('\n');
            indent = 4;
        }
        List<Line> lines = entry.lines();
        int column = column(entry, indent);
        for (int i = 0, count = lines.size(); i < count; i++) {
            print(lines.get(i), indent, column, text);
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

    private static StringBuilder append(Caption caption, StringBuilder text) {
        text.append(caption.words());
        return caption.math().isEmpty() ? text : text.append(' ').append(caption.math());
    }

    private static void print(Line line, int indent, int column, StringBuilder text) {
        int start = column;
        if (line.label().isEmpty()) {
            text.append(SPACES[column]);
        } else {
            int used = indent + labelWidth(line.label());
            start = Math.max(column, used + 1);
            append(line.label(), text.append(SPACES[indent])).append(':').append(run(SPACES, start - used));
        }
        if (line.terms().isEmpty()) {
            appendProse(line.remark(), start, text);
        } else {
            // Nearly every line fits as it is, so it is cheaper to try than to measure.
            int mark = text.length();
            appendFlat(line, text);
            if (text.length() - mark > PAGE_WIDTH - start || text.indexOf("\n", mark) >= 0) {
                text.setLength(mark);
                appendBlock(line, start, text);
            }
        }
        text.append('\n');
    }

    private static void appendFlat(Line line, StringBuilder text) {
        List<Term> terms = line.terms();
        for (int i = 0, count = terms.size(); i < count; i++) {
            Term term = terms.get(i);
            if (!term.sign().isEmpty()) {
                text.append(i == 0 ? lead(term).stripLeading() : lead(term));
            }
            text.append(term.math());
        }
        if (!line.remark().isEmpty()) {
            text.append("   (").append(line.remark()).append(')');
        }
    }

    /** The sign with its spaces. The common ones are constants, since most of a trace's time goes on its small appends. */
    private static String lead(Term term) {
        return switch (term.sign()) {
            case "" -> "";
            case "=" -> " = ";
            case "≈" -> " ≈ ";
            case Term.COMMA -> ", ";
            default -> " " + term.sign() + " ";
        };
    }

    private static void appendBlock(Line line, int start, StringBuilder text) {
        Term first = line.terms().get(0);
        if (line.terms().size() == 1
                && first.sign().isEmpty()
                && first.math().indexOf('\n') < 0
                && line.remark().isEmpty()) {
            // A long definition or rule has no sign to break at.
            appendProse(first.math(), start, text);
            return;
        }
        Block block = new Block(Math.max(NARROWEST_BODY, PAGE_WIDTH - start), 2);
        for (int i = 0; i < line.terms().size(); i++) {
            Term term = line.terms().get(i);
            block.add(i == 0 ? lead(term).stripLeading() : lead(term), term.math());
        }
        if (!line.remark().isEmpty()) {
            block.add("   ", "(" + line.remark() + ")");
        }
        text.append(block.text("\n" + run(SPACES, start)));
    }

    private static void appendProse(String prose, int start, StringBuilder text) {
        int room = Math.max(NARROWEST_BODY, PAGE_WIDTH - start);
        int done = 0;
        while (prose.length() - done > room) {
            int end = prose.lastIndexOf(' ', done + room);
            end = end > done ? end : prose.indexOf(' ', done + room);
            if (end < 0) {
                break;
            }
            text.append(prose, done, end).append('\n').append(run(SPACES, start));
            done = end + 1;
        }
        text.append(done == 0 ? prose : prose.substring(done));
    }
}
