package org.stepgrad.plugin.latex;

import java.util.List;

/** About how much room typeset mathematics takes, in characters and rows. It only decides where lines break. */
record Extent(int width, int height) {
    /** A sign between two terms, with its spaces. */
    static final int SIGN_WIDTH = 3;

    static final Extent NOTHING = new Extent(0, 1);

    // The beginnings of the commands that take no room of their own.
    private static final List<String> UNSEEN =
            List.of("\\left", "\\right", "\\math", "\\text", "\\operatorname", "\\bar", "\\overline");

    static Extent of(String math) {
        int width = 0;
        int height = 1;
        // Of the outermost matrix that is open.
        int depth = 0;
        int row = 0;
        int widestRow = 0;
        int rows = 1;
        for (int at = 0; at < math.length(); at = endOfToken(math, at)) {
            boolean command = math.charAt(at) == '\\';
            if (command && math.startsWith("\\begin", at)) {
                depth++;
            } else if (command && math.startsWith("\\\\", at)) {
                widestRow = Math.max(widestRow, row);
                row = 0;
                rows++;
            } else if (command && math.startsWith("\\end", at) && --depth == 0) {
                width += Math.max(widestRow, row) + 2;
                height = Math.max(height, rows);
                widestRow = 0;
                row = 0;
                rows = 1;
            } else if (depth > 0) {
                row += widthOfToken(math, at);
            } else {
                width += widthOfToken(math, at);
            }
        }
        return new Extent(width, height);
    }

    private static int endOfToken(String math, int start) {
        if (math.charAt(start) != '\\') {
            return start + 1;
        }
        int end = start + 2;
        if (math.startsWith("\\begin", start) || math.startsWith("\\end", start)) {
            // The environment's name and its columns are no part of the picture.
            while (end < math.length() && " \\".indexOf(math.charAt(end)) < 0) {
                end++;
            }
        }
        while (end < math.length()
                && Character.isLetter(math.charAt(end - 1))
                && Character.isLetter(math.charAt(end))) {
            end++;
        }
        return end;
    }

    private static int widthOfToken(String math, int at) {
        return switch (math.charAt(at)) {
            case '{', '}', '_', '^', ' ' -> 0;
            case '&', '+' -> 2;
            case '\\' -> isUnseen(math, at) ? 0 : 1;
            default -> 1;
        };
    }

    private static boolean isUnseen(String math, int at) {
        for (String command : UNSEEN) {
            if (math.startsWith(command, at)) {
                return true;
            }
        }
        return false;
    }

    Extent beside(Extent next) {
        return new Extent(width + SIGN_WIDTH + next.width, Math.max(height, next.height));
    }
}
