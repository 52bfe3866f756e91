package org.stepgrad.drawing;

/** Writes SVG. Colours and sizes are attributes, since slide programs ignore CSS and strict pages forbid it. */
final class Svg {
    private static final String ADAPTIVE =
            "<style>:root{color-scheme:light dark}\n" + Theme.stylesheet() + "</style>\n";

    // Where no listed font is installed, the one that stands in can be a third wider. Margins absorb that only up to
    // this width.
    private static final double WIDEST_LOOSE_TEXT = 56;

    private final StringBuilder out = new StringBuilder(1 << 15);
    private final Theme theme;

    Svg(double width, double height, String title, String description, Typeface face, Theme theme) {
        this.theme = theme;
        open("svg")
                .set("xmlns", "http://www.w3.org/2000/svg")
                .set("class", "stepgrad-graph")
                .set("role", "img");
        set("width", width)
                .set("height", height)
                .begin("viewBox")
                .word("0 0 ")
                .pair(width, height)
                .end();
        set("font-family", face.family())
                .set("font-size", Lettering.SIZE)
                .set("text-anchor", "middle")
                .enter();
        open("title").enter().text(title).close("title");
        open("desc").enter().text(description).close("desc");
        out.append(theme == Theme.AUTO ? ADAPTIVE : "");
        open("rect")
                .set("class", "paper")
                .set("width", width)
                .set("height", height)
                .fill(Ink.PAPER)
                .empty();
    }

    Svg open(String element) {
        out.append('<').append(element);
        return this;
    }

    Svg set(String attribute, String value) {
        return begin(attribute).text(value).end();
    }

    Svg set(String attribute, double value) {
        return begin(attribute).number(value).end();
    }

    Svg fill(Ink ink) {
        return begin("fill").word(ink.in(theme)).end();
    }

    Svg stroke(Ink ink, double width) {
        return begin("stroke").word(ink.in(theme)).end().set("stroke-width", width);
    }

    /** Keeps a text element to the width that it was measured at, whatever its font. */
    Svg holdWidth(double width) {
        return width > WIDEST_LOOSE_TEXT ? set("textLength", width).set("lengthAdjust", "spacingAndGlyphs") : this;
    }

    /** Starts an attribute whose value is written in pieces. */
    Svg begin(String attribute) {
        out.append(' ').append(attribute).append("=\"");
        return this;
    }

    Svg end() {
        return word("\"");
    }

    /** Our own markup, never a user's text. */
    Svg word(String markup) {
        out.append(markup);
        return this;
    }

    Svg pair(double x, double y) {
        return number(x).word(" ").number(y);
    }

    /** A tenth of a pixel is fine enough, and far quicker to print than a double. */
    Svg number(double value) {
        long tenths = Math.round(value * 10);
        long size = Math.abs(tenths);
        out.append(tenths < 0 ? "-" : "").append(size / 10);
        if (size % 10 != 0) {
            out.append('.').append(size % 10);
        }
        return this;
    }

    Svg text(String text) {
        Markup.escape(text, out);
        return this;
    }

    /** Ends the start tag of an element that has content. */
    Svg enter() {
        return word(">");
    }

    /** Ends an element that has none. */
    Svg empty() {
        return word("/>");
    }

    Svg close(String element) {
        out.append("</").append(element).append('>');
        return this;
    }

    String finish() {
        return out.append("</svg>\n").toString();
    }
}
