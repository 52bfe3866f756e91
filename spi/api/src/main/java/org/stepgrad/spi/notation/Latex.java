package org.stepgrad.spi.notation;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns any name, number or text into LaTeX that shows it and does nothing else. All but {@link #prose} go in math mode. */
public final class Latex {
    private static final Pattern NAME = Pattern.compile("([^0-9_]+)(?:_?([0-9]+)|_(.+))?");
    private static final Pattern WORD = Pattern.compile("[A-Za-z]+|.", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("(-?[0-9.]+)(?:[eE]\\+?(-?)0*([0-9]+))?");
    private static final Pattern MARKED_LETTER = Pattern.compile("\\P{M}\\p{M}*+|\\p{M}++");
    private static final String GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩϵϕϑ";
    private static final List<String> GREEK_NAMES = List.of(
            ("alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon varphi chi psi omega"
                            + " Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega epsilon phi vartheta")
                    .split(" ", -1));
    // Keeps a long run of marks from nesting without end.
    private static final int MOST_ACCENTS = 3;
    private static final Map<Integer, String> ACCENTS = Map.of(
            0x300, "grave", 0x301, "acute", 0x302, "hat", 0x303, "tilde", 0x304, "bar", 0x307, "dot", 0x308, "ddot",
            0x30C, "check", 0x20D7, "vec");

    private static final Map<String, String> SYMBOLS = Map.ofEntries(
            Map.entry("−", "-"),
            Map.entry("·", "{\\cdot}"),
            Map.entry("×", "{\\times}"),
            Map.entry("⊙", "{\\odot}"),
            Map.entry("∂", "{\\partial}"),
            Map.entry("∞", "{\\infty}"),
            Map.entry("≈", "{\\approx}"),
            Map.entry("≤", "{\\le}"),
            Map.entry("≥", "{\\ge}"),
            Map.entry("≠", "{\\ne}"),
            Map.entry("…", "{\\ldots}"),
            Map.entry("←", "{\\leftarrow}"),
            Map.entry("→", "{\\rightarrow}"),
            Map.entry("‖", "{\\Vert}"),
            Map.entry("ᵀ", "{}^{\\top}"),
            Map.entry("²", "{}^{2}"),
            Map.entry("\\", "{\\backslash}"),
            Map.entry("^", "{\\wedge}"),
            Map.entry("~", "{\\sim}"),
            Map.entry("@", "@"));

    private Latex() {}

    /** A quantity's name: {@code w1} gets a subscript, and {@code θ} or {@code theta} is Greek. */
    public static String name(String name) {
        return name(name, false);
    }

    static String name(String name, boolean barred) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKC);
        Matcher parts = NAME.matcher(plain);
        boolean split = parts.matches();
        String stem = stem(split ? parts.group(1) : plain);
        String head = barred
                ? (stem.startsWith("\\math") || stem.startsWith("\\text") ? "\\overline{" : "\\bar{") + stem + "}"
                : stem;
        if (split && parts.group(2) != null) {
            return head + "_{" + parts.group(2) + "}";
        }
        return split && parts.group(3) != null ? head + "_{" + stem(parts.group(3)) + "}" : head;
    }

    /** A name letter for letter, for one that {@link #name} would set like another: {@code c_2} beside {@code c2}. */
    static String verbatim(String name) {
        return name.codePoints().mapToObj(Latex::character).collect(Collectors.joining("", "\\mathtt{", "}"));
    }

    private static String stem(String stem) {
        if (GREEK_NAMES.contains(stem)) {
            return "{\\" + stem + "}";
        }
        if (stem.length() == 1 && stem.charAt(0) < 128) {
            return character(stem.charAt(0));
        }
        List<String> letters = MARKED_LETTER
                .matcher(stem)
                .results()
                .map(letter -> letter(letter.group()))
                .toList();
        if (letters.size() == 1) {
            return letters.get(0);
        }
        // A word of another script stays in one piece, so that its letters can join.
        boolean foreign = letters.stream().allMatch(letter -> letter.startsWith("\\text"))
                && stem.codePoints().allMatch(Latex::isLetterOrMark);
        return foreign && !stem.isEmpty() ? "\\text{" + stem + "}" : "\\mathit{" + String.join("", letters) + "}";
    }

    /** A character with its marks: as accents where mathematics has them all, and otherwise as text. */
    private static String letter(String marked) {
        int[] points =
                Normalizer.normalize(marked, Normalizer.Form.NFD).codePoints().toArray();
        String letter = character(points[0]);
        if (points.length > 1 + MOST_ACCENTS
                || (points.length > 1 && letter.startsWith("\\text"))
                || !Arrays.stream(points).skip(1).allMatch(ACCENTS::containsKey)) {
            return marked.codePoints().allMatch(Latex::isLetterOrMark)
                    ? "\\text{" + marked + "}"
                    : marked.codePoints().mapToObj(Latex::character).collect(Collectors.joining());
        }
        for (int i = 1; i < points.length; i++) {
            letter = "\\" + ACCENTS.get(points[i]) + "{" + letter + "}";
        }
        return letter;
    }

    /** Whether it may stand as it is in {@code \text}, where the document's own fonts decide how it looks. */
    static boolean isLetterOrMark(int point) {
        int type = Character.getType(point);
        return Character.isLetter(point)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    private static String character(int point) {
        int greek = GREEK.indexOf(point);
        if (greek >= 0) {
            return "{\\" + GREEK_NAMES.get(greek) + "}";
        }
        if (point < 128 && (Character.isLetterOrDigit(point) || "()[],.:;+-*/=<>|!?".indexOf(point) >= 0)) {
            return Character.toString(point);
        }
        String symbol = SYMBOLS.get(Character.toString(point));
        if (symbol != null) {
            return symbol;
        }
        return switch (point) {
            case '_', '#', '$', '%', '&', '{', '}' -> "\\" + (char) point;
            case ' ' -> "\\,";
            case '\'' -> "{}'{}";
            default ->
                isLetterOrMark(point)
                        ? "\\text{" + Character.toString(point) + "}"
                        : String.format(Locale.ROOT, "\\text{[U+%04X]}", point);
        };
    }

    /** An attribute or other code-like text, upright. */
    public static String code(String text) {
        return WORD.matcher(text)
                .replaceAll(word -> Matcher.quoteReplacement(
                        switch (word.group()) {
                            case ":" -> "{:}";
                            case " " -> " ";
                            default ->
                                word.group().matches("[A-Za-z]+")
                                        ? "\\mathrm{" + word.group() + "}"
                                        : character(word.group().codePointAt(0));
                        }));
    }

    /** Sentences, for text mode. Signs and letters that a text font may lack are set as mathematics. */
    public static String prose(String text) {
        StringBuilder out = new StringBuilder(text.length() + 16);
        for (int at = 0, end; at < text.length(); at = end) {
            int point = text.codePointAt(at);
            end = at + Character.charCount(point);
            while (end < text.length() && text.charAt(end) > 0xFF && ACCENTS.containsKey((int) text.charAt(end))) {
                end++;
            }
            if (end > at + 1 || point > '~' || "<>|\\".indexOf(point) >= 0) {
                String sign = text.substring(at, end);
                out.append("\\(")
                        .append(
                                SYMBOLS.containsKey(sign)
                                        ? character(point)
                                        : stem(Normalizer.normalize(sign, Normalizer.Form.NFKC)))
                        .append("\\)");
            } else {
                switch (point) {
                    case '_', '#', '$', '%', '&', '{', '}' -> out.append('\\').append((char) point);
                    case '^' -> out.append("\\textasciicircum{}");
                    case '~' -> out.append("\\textasciitilde{}");
                    default -> out.append(point < ' ' ? ' ' : (char) point);
                }
            }
        }
        return out.toString();
    }

    /** A number as {@link NumberFormatter} or a user spells it. */
    public static String number(String text) {
        Matcher number = NUMBER.matcher(text);
        if (number.matches()) {
            return number.group(2) == null
                    ? text
                    : number.group(1) + " \\times 10^{" + number.group(2) + number.group(3) + "}";
        }
        return switch (text) {
            case "Infinity" -> "\\infty";
            case "-Infinity" -> "-\\infty";
            default -> code(text);
        };
    }
}
