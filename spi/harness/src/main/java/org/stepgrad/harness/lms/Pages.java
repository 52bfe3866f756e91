package org.stepgrad.harness.lms;

import java.util.Map;
import java.util.stream.Collectors;

/** The little that a browser sees of the platform. */
final class Pages {
    private Pages() {}

    /** Holds the tool's frame and the storage frame, and removes the first on a registration's close message. */
    static Wire.Reply framing(String address) {
        return Wire.Reply.html("""
                <body style="margin: 0">
                <iframe id="tool" title="Tool" style="display: block; width: 100%%; height: 100vh; border: 0" data-src="%s"></iframe>
                <iframe name="post_message_forwarding" title="Storage" src="/storage" hidden onload="tool.src = tool.dataset.src"></iframe>
                <script>
                  addEventListener("message", ({ data }) => data.subject === "org.imsglobal.lti.close" && tool.replaceWith("Registration closed"));
                </script>""".formatted(Wire.escaped(address)));
    }

    static Wire.Reply posting(String action, Map<String, String> fields) {
        return Wire.Reply.html("<form method=post action=\"" + Wire.escaped(action) + "\">"
                + fields.entrySet().stream()
                        .map(field -> "<input type=hidden name=" + field.getKey() + " value=\""
                                + Wire.escaped(field.getValue()) + "\">")
                        .collect(Collectors.joining())
                + "</form><script>document.forms[0].submit()</script>");
    }

    static Wire.Reply storage() {
        return Wire.Reply.html("""
                <script>
                  const kept = new Map();
                  addEventListener("message", ({ source, origin, data: { subject, message_id, key, value } }) => {
                    if (subject === "lti.put_data") kept.set(origin + key, value);
                    source.postMessage({ subject: `${subject}.response`, message_id, key, value: kept.get(origin + key) }, origin);
                  });
                </script>""");
    }

    /** Shows whether a frame can keep an ordinary third-party cookie. */
    static Wire.Reply cookieProbe() {
        return Wire.Reply.html("""
                <body><script>
                  document.cookie = "probe=1; SameSite=None; Secure";
                  document.body.textContent = document.cookie.includes("probe=1") ? "allowed" : "blocked";
                </script>""");
    }
}
