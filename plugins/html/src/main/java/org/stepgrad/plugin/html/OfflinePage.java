package org.stepgrad.plugin.html;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stepgrad.plugin.html.Template.Slot;

/** A page that carries its styles and scripts, under a policy that lets it run no others and fetch nothing. */
public final class OfflinePage {
    private static final Template FRAME = new Template(OfflinePage.class, "frame.html");

    private final Template body;
    private final String style;
    private final String scripts;
    private final String sources;

    private OfflinePage(Template body, String style, String scripts, String sources) {
        this.body = body;
        this.style = style;
        this.scripts = scripts;
        this.sources = sources;
    }

    /** The page.html and page.css beside a class, with the named .js files there joined into one module. */
    public static OfflinePage of(Class<?> owner, String... scripts) {
        String module =
                Stream.of(scripts).map(name -> Assets.text(owner, name + ".js")).collect(Collectors.joining("\n"));
        return new OfflinePage(
                new Template(owner, "page.html"),
                Assets.text(OfflinePage.class, "base.css") + Assets.text(owner, "page.css"),
                "<script type=\"module\">" + module + "</script>\n",
                policySource(module));
    }

    /** The same with more CSS, which the page's own overrides. */
    public OfflinePage withStyle(String css) {
        return new OfflinePage(body, css + style, scripts, sources);
    }

    /** The same with a classic script that runs before the module. */
    public OfflinePage withLibrary(String script) {
        return new OfflinePage(
                body, style, "<script>" + script + "</script>\n" + scripts, sources + " " + policySource(script));
    }

    /** Writes it. The slot {@code title} names the window too. */
    public void write(Map<String, Slot> slots, Writer out) throws IOException {
        FRAME.write(
                Map.of(
                        "title", Objects.requireNonNull(slots.get("title")),
                        "sources", Slot.of(sources),
                        "style", Slot.of(style),
                        "body", page -> body.write(slots, page),
                        "scripts", Slot.of(scripts)),
                out);
    }

    private static String policySource(String script) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(script.getBytes(StandardCharsets.UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'";
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
