package org.stepgrad.plugin.latex;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.notation.Latex;
import org.stepgrad.views.outline.Caption;
import org.stepgrad.views.outline.Entry;
import org.stepgrad.views.outline.Line;
import org.stepgrad.views.outline.Outline;
import org.stepgrad.views.outline.Term;

/**
 * Prints each entry as a heading and a display. It uses no sectioning command and no macro of its own, so that any
 * entry can be pasted into a slide.
 */
final class LatexPrinter implements Outline.Printer {
    // In characters and rows of a page. TeX breaks a display neither across nor down.
    private static final int WIDEST_ROW = 64;
    private static final int TALLEST_DISPLAY = 24;
    private static final int LONGEST_PROSE_IN_A_DISPLAY = 40;

    private final OutputStream out;
    private final boolean code;
    // Of the display that is open; 0 when none is.
    private int height;

    LatexPrinter(Notation notation, OutputStream out) {
        this.out = out;
        this.code = notation == Notation.CODE;
    }

    @Override
    public void print(Entry entry) throws IOException {
        StringBuilder text = new StringBuilder(512);
        heading(entry, text);
        for (Line line : entry.lines()) {
            List<Term> terms = line.terms();
            if (!terms.isEmpty()) {
                equation(line, terms, text);
            } else if (height > 0
                    && line.remark().length() <= LONGEST_PROSE_IN_A_DISPLAY
                    && !line.label().equals(Line.NOTE)) {
                row(label(line.label()), "\\text{" + Latex.prose(line.remark()) + "}", Extent.NOTHING, text);
            } else {
                closeDisplay(text);
                String label = line.label().isEmpty() ? "" : "\\emph{" + inline(line.label()) + ":} ";
                text.append("\\par\\noindent ")
                        .append(label)
                        .append(Latex.prose(line.remark()))
                        .append('\n');
            }
        }
        closeDisplay(text);
        out.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    private void heading(Entry entry, StringBuilder text) {
        Caption heading = entry.heading();
        if (entry.level() == Entry.Level.SECTION) {
            String title =
                    heading.words().charAt(0) + heading.words().substring(1).toLowerCase(Locale.ROOT);
            text.append("\\bigskip\\noindent{\\Large\\bfseries ")
                    .append(Latex.prose(title))
                    .append(entry.lines().isEmpty() ? "}\\par\\nopagebreak\n" : "}\n");
        } else if (entry.level() == Entry.Level.STEP) {
            text.append("\\medskip\\noindent{\\bfseries\\boldmath ")
                    .append(inline(heading))
                    .append("}\n");
        } else if (!heading.isEmpty()) {
            text.append("\\noindent\\quad\\emph{").append(inline(heading)).append("}\n");
        }
    }

    private void equation(Line line, List<Term> terms, StringBuilder text) {
        String label = label(line.label());
        StringBuilder row = new StringBuilder();
        // Most lines are too short to need measuring.
        boolean brief =
                !code && terms.stream().mapToInt(term -> term.math().length()).sum() <= WIDEST_ROW;
        Extent extent = Extent.NOTHING;
        for (Term term : terms) {
            String math = math(term.math());
            Extent size = brief ? Extent.NOTHING : Extent.of(math);
            if (extent.width() > Extent.SIGN_WIDTH * 3
                    && extent.beside(size).width() > WIDEST_ROW
                    && !term.sign().equals(Term.COMMA)) {
                row(label, row.toString(), extent, text);
                label = "";
                row = new StringBuilder("\\quad {}");
                extent = Extent.NOTHING;
            }
            // After the column mark, a bare minus sign would be spaced as a subtraction.
            row.append(sign(term.sign()))
                    .append(row.isEmpty() && math.startsWith("-") ? "{-}" + math.substring(1) : math);
            extent = extent.beside(size);
        }
        if (!line.remark().isEmpty()) {
            row.append(" \\qquad \\text{(").append(Latex.prose(line.remark())).append(")}");
        }
        row(label, row.toString(), extent, text);
    }

    private String sign(String sign) {
        if (sign.equals(Term.COMMA)) {
            return ",\\quad ";
        }
        return sign.isEmpty() ? "" : code ? math(" " + sign + " ") : " " + sign + " ";
    }

    private void row(String label, String math, Extent extent, StringBuilder text) {
        // A row that has to shrink to fit the page must not take the others with it.
        boolean alone = extent.width() > WIDEST_ROW + WIDEST_ROW / 4;
        if (alone || height + extent.height() > TALLEST_DISPLAY) {
            closeDisplay(text);
        }
        text.append(height == 0 ? "\\[\\begin{aligned}\n" : " \\\\\n");
        text.append("  & ").append(label).append(" && ").append(math);
        height += extent.height();
        if (alone) {
            closeDisplay(text);
        }
    }

    private void closeDisplay(StringBuilder text) {
        if (height > 0) {
            text.append("\n\\end{aligned}\\]\n");
            height = 0;
        }
    }

    private String label(Caption label) {
        return label.isEmpty() ? "" : "\\text{" + inline(label) + ":}";
    }

    private String inline(Caption caption) {
        if (caption.math().isEmpty()) {
            return Latex.prose(caption.words());
        }
        return Latex.prose(caption.words()) + (code ? " " + math(caption.math()) : " \\(" + caption.math() + "\\)");
    }

    /** Code notation is text, and is set in a typewriter font line by line. */
    private String math(String math) {
        if (!code) {
            return math;
        }
        String lines = math.lines()
                .map(line -> "\\texttt{" + Latex.prose(line).replace(" ", "\\ ") + "}")
                .collect(Collectors.joining(" \\\\ "));
        return math.contains("\n") ? "\\begin{array}{l} " + lines + " \\end{array}" : lines;
    }
}
