package org.stepgrad.plugin.html.report;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.stepgrad.drawing.Markup;
import org.stepgrad.plugin.html.OfflinePage;
import org.stepgrad.plugin.html.Template;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.training.Credit;
import org.stepgrad.spi.training.Training;
import org.stepgrad.views.training.Overview;

/** Writes a training document as one page. */
public final class Report {
    private static final OfflinePage PAGE = OfflinePage.of(
            Report.class,
            "frames",
            "elements",
            "charts",
            "boundary",
            "neurons",
            "blocks",
            "operations",
            "inspector",
            "page");

    private Report() {}

    public static void write(Training document, Options options, Writer out) throws IOException {
        Overview overview = new Overview(document);
        Training.Divergence divergence = document.divergence();
        String notices = (divergence == null
                        ? ""
                        : "<p class=\"notice bad\"><strong>Diverged.</strong> " + Markup.escape(divergence.text())
                                + "</p>")
                + each(overview.remarks(), "<p class=\"notice\">", "</p>");
        PAGE.write(
                Map.of(
                        "title", Template.Slot.of(Markup.escape(overview.title())),
                        "facts", Template.Slot.of(each(overview.facts(), "<li>", "</li>")),
                        "notices", Template.Slot.of(notices),
                        "datasets", Template.Slot.of(credits(document.datasets())),
                        "disclosure", Template.Slot.of(Markup.escape(overview.disclosure())),
                        "data", page -> new PageData(options, page).write(document)),
                out);
    }

    private static String each(List<String> texts, String before, String after) {
        return texts.stream().map(text -> before + Markup.escape(text) + after).collect(Collectors.joining());
    }

    private static String credits(List<Credit> credits) {
        if (credits.isEmpty()) {
            return "";
        }
        StringBuilder html =
                new StringBuilder("<details class=\"card\" id=\"datasets\"><summary>Datasets and credits</summary>");
        for (Credit credit : credits) {
            html.append("<h2>").append(Markup.escape(credit.name())).append("</h2><dl>");
            Overview.lines(credit)
                    .forEach(
                            (label, text) -> html.append("<dt>" + label + "</dt><dd>" + Markup.escape(text) + "</dd>"));
            html.append("</dl>");
        }
        return html.append("</details>").toString();
    }
}
