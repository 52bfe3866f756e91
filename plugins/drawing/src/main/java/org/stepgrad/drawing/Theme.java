package org.stepgrad.drawing;

import java.util.List;
import java.util.Locale;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;

/** The colours of a picture. */
public enum Theme {
    /** Dark on white, as attributes that slide programs understand. */
    LIGHT,
    /** Light on dark, likewise. */
    DARK,
    /** Follows the reader's setting in a browser, and is light anywhere else. */
    AUTO;

    /** Chooses the theme. */
    public static final Option OPTION =
            Option.choice("theme", "Colours; auto follows the reader's browser", List.of("light", "dark", "auto"));

    /** The value of {@link #OPTION}. */
    public static Theme of(Options options) {
        return valueOf(options.text(OPTION).toUpperCase(Locale.ROOT));
    }

    /** CSS that makes a light picture follow its {@code color-scheme}. */
    public static String stylesheet() {
        StringBuilder css = new StringBuilder();
        for (Ink ink : Ink.values()) {
            for (String property : List.of("fill", "stroke")) {
                css.append(".stepgrad-graph [%1$s='%2$s']{%1$s:light-dark(%2$s,%3$s)}\n"
                        .formatted(property, ink.in(LIGHT), ink.in(DARK)));
            }
        }
        return css.toString();
    }
}
