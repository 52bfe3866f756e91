package org.stepgrad.engine.language;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.spi.Refusal;

/** Reads the LaTeX of a pasted formula as the tokens that the same formula has on a blackboard. */
final class TexCommands {
    private static final Pattern SPACE = Pattern.compile(
            "\\$|\\\\(?:[,;:! ()\\[\\]]|(?:q?quad|displaystyle|(?:left|right|[bB]igg?[lr]?)(?![\\[\\]]))(?![a-zA-Z]))");
    private static final Pattern COMMAND = Pattern.compile(
            "\\\\((?:begin|end)\\{[bp]?matrix}|(?:left|right|[bB]igg?[lr]?)[\\[\\]]|[a-zA-Z]{1,20}|[{}|\\\\])");
    private static final Pattern ARGUMENT = Pattern.compile("\\{(\\\\?[\\p{L}\\p{N}]{1,40})}| (\\p{L})");
    private static final Pattern SUBSCRIPT = Pattern.compile("_(?:\\{([\\p{L}\\p{N}]{1,40})}|([\\p{L}\\p{N}]))");
    private static final Set<String> FONTS = Set.of(
            "mathbf", "mathrm", "mathit", "mathsf", "mathcal", "boldsymbol", "bm", "vec", "text", "operatorname");
    private static final Map<String, String> ACCENTS = Map.of("hat", "\u0302", "tilde", "\u0303", "bar", "\u0304");
    private static final Map<String, String> WORDS = words();

    private final Source source;
    private final String text;
    private boolean sawMatrix;

    TexCommands(Source source) {
        this.source = source;
        this.text = source.text();
    }

    private static Map<String, String> words() {
        Map<String, String> words = new HashMap<>(Map.of("sum", "Σ", "infty", "inf"));
        for (String function :
                "exp log ln sin cos tan sinh cosh tanh arcsin arccos arctan max min det".split(" ", -1)) {
            words.put(function, function);
        }
        String letters = "αβγδεεζηθκλμνξπρστφφχψωΘΦℓ";
        String[] names = ("alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma"
                        + " tau phi varphi chi psi omega Theta Phi ell")
                .split(" ", -1);
        for (int i = 0; i < names.length; i++) {
            words.put(names[i], letters.substring(i, i + 1));
        }
        return words;
    }

    /** The offset after a command that only spaces, sizes or delimits; the same offset if none is there. */
    int afterSpace(int offset) {
        Matcher space = matchAt(SPACE, offset);
        return space == null ? offset : space.end();
    }

    /** The token for the backslash at an offset. */
    Token at(int start, boolean spaced) {
        Matcher command = matchAt(COMMAND, start);
        String name = command == null ? "" : command.group(1);
        int end = start + 1 + name.length();
        Kind kind = symbol(name);
        if (kind != null) {
            return new Token(kind, "", start, end, spaced);
        }
        String word = WORDS.get(name);
        Matcher argument = matchAt(ARGUMENT, end);
        if (argument != null && (FONTS.contains(name) || ACCENTS.containsKey(name))) {
            String letters = chosen(argument);
            word = letters.startsWith("\\") ? WORDS.get(letters.substring(1)) : letters;
            end = argument.end();
        }
        if (word == null || (name.equals("sum") && (text.startsWith("_", end) || text.startsWith("^", end)))) {
            throw source.refusal(
                    Refusal.SYNTAX_ERROR,
                    new Placed.Place(start, end),
                    word != null
                            ? "A sum over an index is written with vectors, as in sum(w * x)."
                            : "The LaTeX " + Refusal.quoted(text.substring(start, end))
                                    + " is not read. Fractions, roots, letters, products, functions and brackets are.");
        }
        word = Normalizer.normalize(word + ACCENTS.getOrDefault(name, ""), Normalizer.Form.NFC);
        return subscripted(word, start, end, spaced);
    }

    /** Whether the text has a matrix, whose cells {@code &} separates. */
    boolean hasMatrix() {
        if (!sawMatrix) {
            sawMatrix = text.contains("matrix}");
        }
        return sawMatrix;
    }

    boolean hasSubscript(int offset) {
        return matchAt(SUBSCRIPT, offset) != null;
    }

    /** A name and any subscript at its end: {@code w_{12}} is {@code w_12}. */
    Token subscripted(String word, int start, int end, boolean spaced) {
        Matcher subscript = matchAt(SUBSCRIPT, end);
        Token name = subscript == null
                ? new Token(Kind.NAME, word, start, end, spaced)
                : new Token(Kind.NAME, word + "_" + chosen(subscript), start, subscript.end(), spaced);
        if (!Names.isName(name.text())) {
            throw source.refusal(Refusal.SYNTAX_ERROR, name, source.quoted(name) + " is not a name.");
        }
        return name;
    }

    private static @Nullable Kind symbol(String command) {
        if (command.startsWith("begin{") || command.startsWith("end{")) {
            return command.startsWith("begin") ? Kind.OPEN_SQUARE : Kind.CLOSE_SQUARE;
        } else if (command.endsWith("[") || command.endsWith("]")) {
            // A sized square bracket groups, and makes no list.
            return command.endsWith("[") ? Kind.OPEN : Kind.CLOSE;
        }
        return switch (command) {
            case "cdot", "times" -> Kind.TIMES;
            case "odot", "ast" -> Kind.STAR;
            case "div" -> Kind.SLASH;
            case "frac", "dfrac", "tfrac" -> Kind.FRACTION;
            case "sqrt" -> Kind.ROOT;
            case "top", "intercal" -> Kind.TRANSPOSE;
            case "vert", "lvert", "rvert" -> Kind.BAR;
            case "|", "Vert", "lVert", "rVert" -> Kind.DOUBLE_BAR;
            case "{" -> Kind.OPEN_CURLY;
            case "}" -> Kind.CLOSE_CURLY;
            case "\\" -> Kind.SEMICOLON;
            default -> null;
        };
    }

    private static String chosen(Matcher alternatives) {
        return alternatives.group(alternatives.group(1) != null ? 1 : 2);
    }

    private @Nullable Matcher matchAt(Pattern pattern, int offset) {
        Matcher matcher = pattern.matcher(text).region(offset, text.length());
        return matcher.lookingAt() ? matcher : null;
    }
}
