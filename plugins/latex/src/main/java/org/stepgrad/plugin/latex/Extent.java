package org.stepgrad.plugin.latex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** About how much room typeset mathematics takes, in characters and rows. It only decides where lines break. */
record Extent(int width, int height) {
    /** A sign between two terms, with its spaces. */
    static final int SIGN_WIDTH = 3;

    static final Extent NOTHING = new Extent(0, 1);

    private static final Pattern TOKEN = Pattern.compile(
            "(?<begin>\\\\begin\\{\\w+}(?:\\{[lcr]+})?)|(?<end>\\\\end\\{\\w+})|(?<row>\\\\\\\\)|(?<unseen>\\\\(?:left|right|math\\w+|text\\w*|operatorname|bar|overline)|[{}_^ ])|\\\\[a-zA-Z]+|\\\\?.");

    static Extent of(String math) {
        int width = 0;
        int height = 1;
        int depth = 0;
        int row = 0;
        int widestRow = 0;
        int rows = 1;
        for (Matcher token = TOKEN.matcher(math); token.find(); ) {
            if (token.start("begin") >= 0) {
                depth++;
            } else if (token.start("row") >= 0) {
                widestRow = Math.max(widestRow, row);
                row = 0;
                rows++;
            } else if (token.start("end") >= 0) {
                if (--depth == 0) {
                    width += Math.max(widestRow, row) + 2;
                    height = Math.max(height, rows);
                    widestRow = 0;
                    row = 0;
                    rows = 1;
                }
            } else if (token.start("unseen") < 0) {
                int size = "&+".indexOf(math.charAt(token.start())) >= 0 ? 2 : 1;
                row += depth > 0 ? size : 0;
                width += depth > 0 ? 0 : size;
            }
        }
        return new Extent(width, height);
    }

    Extent beside(Extent next) {
        return new Extent(width + SIGN_WIDTH + next.width, Math.max(height, next.height));
    }
}
