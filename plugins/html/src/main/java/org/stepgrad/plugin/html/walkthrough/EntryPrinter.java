package org.stepgrad.plugin.html.walkthrough;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    // How the outline spells a letter that pdfLaTeX lacks. A browser has it.
    private static final Pattern NUMBERED_LETTER = Pattern.compile("\\[U\\+([0-9A-F]{4,5})]");

    private final Computation document;
    private final StringBuilder html = new StringBuilder();
    private boolean backward;

    EntryPrinter(Computation document) {
        this.document = document;
    }

    /** The entry as text to read, and its LaTeX in a template for the script. Valid until the next call. */
    CharSequence print(Entry entry, @Nullable Entry latex) {
        html.setLength(0);
        html.append("<section class=\"entry ").append(lower(entry.level())).append(backward ? " backward" : "");
        html.append("\" data-kind=\"").append(lower(entry.kind())).append('"');
        attribute("data-steps", entry.steps().stream().map(String::valueOf).collect(Collectors.joining(" ")));
        if (!entry.steps().isEmpty()) {
            nameQuantities(document.steps().get(entry.steps().get(0)));
        }
        html.append('>');
        content(entry, false);
        if (latex != null) {
            html.append("<template>");
            content(latex, true);
            html.append("</template>");
        }
        backward |= entry.kind() == Entry.Kind.OUTPUT;
        return html.append("</section>\n");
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
            caption(entry.heading(), latex);
            html.append("</h").append(level).append('>');
        }
        boolean labelled =
                !entry.lines().isEmpty() && !entry.lines().get(0).label().isEmpty();
        for (Line line : entry.lines()) {
            html.append(line.label().equals(Line.NOTE) ? "<p class=\"line note\">" : "<p class=\"line\">");
            if (labelled || !line.label().isEmpty()) {
                html.append("<span class=\"label\">");
                caption(line.label(), latex);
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

    private void caption(Caption caption, boolean latex) {
        Markup.escape(caption.words(), html);
        if (!caption.math().isEmpty()) {
            html.append(' ');
            math(caption.math(), latex);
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
            math(
                    (latex && term.sign().equals("+") ? "+\\: " : sign)
                            + math
                            + (!beforeComma ? "" : latex ? ",\\;" : ","),
                    latex);
            html.append(' ');
        }
    }

    private void math(String math, boolean latex) {
        html.append(math.indexOf('\n') < 0 ? "<span class=\"math\">" : "<span class=\"math rows\">");
        Markup.escape(latex ? withLetters(math) : math, html).append("</span>");
    }

    private static String withLetters(String latex) {
        return NUMBERED_LETTER.matcher(latex).replaceAll(number -> {
            int point = Integer.parseInt(number.group(1), 16);
            return Matcher.quoteReplacement(Character.isLetter(point) ? Character.toString(point) : number.group());
        });
    }

    private void attribute(String name, String value) {
        Markup.escape(value, html.append(' ').append(name).append("=\"")).append('"');
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
