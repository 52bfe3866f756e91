package org.stepgrad.engine.language;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Blanks what comes along with pasted code. Every character that stays keeps its line and column. */
public final class Transcript {
    private static final Pattern FENCE = Pattern.compile("(?m)^```\\w*+ *+$");
    private static final Pattern PROMPT = Pattern.compile("(?m)^ *+>>>");
    // In a session, a line with no prompt is what Python answered.
    private static final Pattern NOT_TYPED = Pattern.compile("(?m)^(?: *+>>>| *+\\.\\.\\.|.++)");

    private Transcript() {}

    /** The text without Markdown's fences, and without the prompts and answers of a Python session. */
    public static String typedIn(String pasted) {
        String text = pasted.contains("```") ? FENCE.matcher(pasted).replaceAll(Transcript::blank) : pasted;
        MatchResult first = text.contains(">>>")
                ? PROMPT.matcher(text).results().findFirst().orElse(null)
                : null;
        return first == null
                ? text
                : text.substring(0, first.start())
                        + NOT_TYPED.matcher(text.substring(first.start())).replaceAll(Transcript::blank);
    }

    private static String blank(MatchResult match) {
        return " ".repeat(match.end() - match.start());
    }
}
