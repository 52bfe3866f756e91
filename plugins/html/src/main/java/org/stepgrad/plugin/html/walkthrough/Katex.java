package org.stepgrad.plugin.html.walkthrough;

import java.util.Base64;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stepgrad.plugin.html.Assets;

/** KaTeX, made fit to live inside a page. */
final class Katex {
    // The version is the one in the root pom.xml.
    private static final String HOME = "/META-INF/resources/webjars/katex/0.18.11/";
    private static final Pattern FONT =
            Pattern.compile("@font-face\\{([^}]*?)src:url\\((fonts/KaTeX_([\\w-]+)\\.woff2)\\)[^}]*}");
    // The fonts that formulas here use. The rest would double the page, and a browser's own stand in for them.
    private static final Set<String> CARRIED = Set.of(
            "Main-Regular",
            "Main-Italic",
            "Math-Italic",
            "Size1-Regular",
            "Size2-Regular",
            "Size3-Regular",
            "Size4-Regular");

    static final String SCRIPT = "/*! KaTeX\n" + Assets.text(Katex.class, HOME + "LICENSE") + "*/\n"
            + Assets.text(Katex.class, HOME + "dist/katex.min.js");
    static final String STYLE = FONT.matcher(Assets.text(Katex.class, HOME + "dist/katex.min.css"))
            .replaceAll(font -> CARRIED.contains(font.group(3)) ? inline(font.group(1), font.group(2)) : "");

    private Katex() {}

    private static String inline(String properties, String file) {
        String data = Base64.getEncoder().encodeToString(Assets.bytes(Katex.class, HOME + "dist/" + file));
        return Matcher.quoteReplacement("@font-face{" + properties + "src:url(data:font/woff2;base64," + data + ")}");
    }
}
