package org.stepgrad.plugin.html.walkthrough;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.drawing.Markup;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Step;
import org.stepgrad.views.outline.Caption;
import org.stepgrad.views.outline.Entry;
import org.stepgrad.views.outline.Line;
import org.stepgrad.views.outline.Term;

/** Prints the outline's entries, in order, as sections of the page. */
final class EntryPrinter {
    // Later entries are wrapped in noscript, which a browser that runs scripts keeps as one string until it is needed.
    private static final int MOST_UNFOLDED = 400;

    private final Computation document;
    private final StringBuilder html = new StringBuilder();
    private boolean backward;
    private int printed;

    EntryPrinter(Computation document) {
        this.document = document;
    }

    /** The entry as text to read, and its LaTeX in a template for the script. Valid until the next call. */
    CharSequence print(Entry entry, @Nullable Entry latex) {
        html.setLength(0);
        html.append("<section class=\"entry ").append(lower(entry.level())).append(backward ? " backward" : "");
        boolean folded = ++printed > MOST_UNFOLDED;
        html.append(folded ? " far" : "")
                .append("\" data-kind=\"")
                .append(lower(entry.kind()))
                .append('"');
        attribute("data-steps", entry.steps().stream().map(String::valueOf).collect(Collectors.joining(" ")));
        if (!entry.steps().isEmpty()) {
            nameQuantities(document.steps().get(entry.steps().get(0)));
        }
        html.append(folded ? "><noscript>" : ">");
        content(entry, false);
        if (latex != null) {
            html.append("<template>");
            content(latex, true);
            html.append("</template>");
        }
        backward |= entry.kind() == Entry.Kind.OUTPUT;
        return html.append(folded ? "</noscript></section>\n" : "</section>\n");
    }

    /** Lets a node of the graph find the steps that concern its quantity. */
    private void nameQuantities(Step step) {
        if (step instanceof Step.Backward sent) {
            attribute("data-quantity", sent.through());
            attribute("data-target", sent.target());
        } else if (step instanceof Step.Forward forward) {
            attribute("data-quantity", forward.result());
        }
    }

    private void content(Entry entry, boolean latex) {
        if (!entry.heading().isEmpty()) {
            int level = entry.level() == Entry.Level.SECTION ? 2 : entry.level() == Entry.Level.STEP ? 3 : 4;
            html.append("<h").append(level).append('>');
            caption(entry.heading());
            html.append("</h").append(level).append('>');
        }
        boolean labelled =
                !entry.lines().isEmpty() && !entry.lines().get(0).label().isEmpty();
        for (Line line : entry.lines()) {
            html.append(line.label().equals(Line.NOTE) ? "<p class=\"line note\">" : "<p class=\"line\">");
            if (labelled || !line.label().isEmpty()) {
                html.append("<span class=\"label\">");
                caption(line.label());
                html.append("</span> ");
            }
            html.append("<span class=\"statement\">");
            terms(line.terms(), latex);
            if (!line.remark().isEmpty()) {
                html.append(line.terms().isEmpty() ? "<span>" : "<span class=\"remark\">");
                Markup.escape(line.remark(), html).append("</span>");
            }
            html.append("</span></p>");
        }
    }

    private void caption(Caption caption) {
        Markup.escape(caption.words(), html);
        if (!caption.math().isEmpty()) {
            html.append(' ');
            math(caption.math());
        }
    }

    private void terms(List<Term> terms, boolean latex) {
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            String sign = term.sign().isEmpty() || term.sign().equals(Term.COMMA) ? "" : term.sign() + " ";
            boolean beforeComma =
                    i + 1 < terms.size() && terms.get(i + 1).sign().equals(Term.COMMA);
            String math = latex ? term.math() : term.math().replace("\n", "\n" + " ".repeat(sign.length()));
            // With nothing on its left, TeX would set a plus as a sign, with no space after it.
            math((latex && term.sign().equals("+") ? "+\\: " : sign)
                    + math
                    + (!beforeComma ? "" : latex ? ",\\;" : ","));
            html.append(' ');
        }
    }

    private void math(String math) {
        html.append(math.indexOf('\n') < 0 ? "<span class=\"math\">" : "<span class=\"math rows\">");
        Markup.escape(math, html).append("</span>");
    }

    private void attribute(String name, String value) {
        Markup.escape(value, html.append(' ').append(name).append("=\"")).append('"');
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
