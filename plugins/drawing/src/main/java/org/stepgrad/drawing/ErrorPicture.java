package org.stepgrad.drawing;

import java.util.List;

/** A message as a picture, for an {@code <img>} that could show nothing else. */
public final class ErrorPicture {
    private static final double WIDTH = 560;
    private static final double MARGIN = 20;
    private static final double SIZE = 15;
    private static final double LINE = 21;

    private ErrorPicture() {}

    /** The title in bold, and the detail beneath it. */
    public static String svg(String title, String detail) {
        List<String> lines = detail.lines()
                .flatMap(line -> Typeface.SANS.wrap(line, SIZE, WIDTH - 3 * MARGIN).stream())
                .toList();
        double height = 2 * MARGIN + (lines.size() + 1) * LINE + 4;
        Svg svg = new Svg(WIDTH, height, title, detail, Typeface.SANS, Theme.LIGHT);
        svg.open("rect")
                .set("x", 1)
                .set("y", 1)
                .set("width", WIDTH - 2)
                .set("height", height - 2)
                .set("rx", 8);
        svg.fill(Ink.STEP_FILL).stroke(Ink.BACKWARD, 1.5).empty();
        svg.open("g")
                .set("text-anchor", "start")
                .set("font-size", SIZE)
                .fill(Ink.TEXT)
                .enter();
        double baseline = MARGIN + SIZE;
        svg.open("text")
                .set("x", MARGIN)
                .set("y", baseline)
                .set("font-weight", "bold")
                .fill(Ink.BACKWARD);
        svg.enter().text(title).close("text");
        for (String line : lines) {
            baseline += LINE;
            svg.open("text")
                    .set("x", MARGIN)
                    .set("y", baseline + 4)
                    .enter()
                    .text(line)
                    .close("text");
        }
        return svg.close("g").finish();
    }
}
