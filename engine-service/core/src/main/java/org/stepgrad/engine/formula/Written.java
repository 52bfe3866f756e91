package org.stepgrad.engine.formula;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Spelling;

/** Builds an operator's spellings. Most are a call, from which every notation follows. */
public final class Written {
    private static final Pattern CALL_WORD = Pattern.compile("(?<![$\\w])([A-Za-z]\\w*)([(=]?)|[()]");

    private final String id;
    private final Map<Notation, Spelling> spellings = new EnumMap<>(Notation.class);
    private final Map<Notation, String> definitions = new EnumMap<>(Notation.class);
    private final List<Operator.NumpyFunction> functions = new ArrayList<>();

    private Written(String id) {
        this.id = id;
    }

    /** A call such as {@code softmax($0, axis=$axis)}, which is {@code np.softmax(…)} unless told otherwise. */
    public static Written call(String id, String template) {
        return new Written(id)
                .mathbook(template)
                .code(template)
                .latex(typeset(template))
                .numpy("np." + template);
    }

    /** The same template and precedences in every notation, to be varied by the other methods. */
    public static Written symbol(String id, String template, int precedence, Integer... arguments) {
        Written written = new Written(id);
        for (Notation notation : Notation.values()) {
            written.in(notation, template, precedence, arguments);
        }
        return written;
    }

    private static String typeset(String call) {
        return CALL_WORD
                .matcher(call)
                .replaceAll(word -> Matcher.quoteReplacement(
                        word.group(1) == null
                                ? (word.group().equals("(") ? "\\left(" : "\\right)")
                                : switch (word.group(2)) {
                                    case "(" ->
                                        "\\operatorname{" + word.group(1).replace("_", "\\_") + "}\\!\\left(";
                                    case "=" -> "\\mathrm{" + word.group(1).replace("_", "\\_") + "}{=}";
                                    default -> "\\mathrm{" + word.group(1) + "}";
                                }));
    }

    /** A spelling with precedences of its own. */
    public Written in(Notation notation, String template, int precedence, Integer... arguments) {
        spellings.put(
                notation, new Spelling(template, precedence, List.of(arguments), separator(template, precedence)));
        return this;
    }

    private static String separator(String template, int precedence) {
        return !template.contains("$*") ? "" : precedence == Spelling.SUM ? " + " : ", ";
    }

    private Written replace(Notation notation, String template) {
        Spelling old = spellings.get(notation);
        return old == null
                ? in(notation, template, Spelling.ATOM)
                : in(
                        notation,
                        template,
                        old.precedence(),
                        old.argumentPrecedence().toArray(Integer[]::new));
    }

    public Written mathbook(String template) {
        return replace(Notation.MATHBOOK, template);
    }

    public Written code(String template) {
        return replace(Notation.CODE, template);
    }

    public Written latex(String template) {
        return replace(Notation.LATEX, template);
    }

    public Written numpy(String template) {
        return replace(Notation.NUMPY, template);
    }

    /** A NumPy call, with the functions that it needs, each written as {@code name(a, b) = expression}. */
    public Written numpyCall(String template, String... needs) {
        for (String function : needs) {
            int open = function.indexOf('(');
            int close = function.indexOf(") = ");
            functions.add(new Operator.NumpyFunction(
                    function.substring(0, open),
                    List.of(function.substring(open + 1, close).split(", ", -1)),
                    function.substring(close + 4)));
        }
        return in(Notation.NUMPY, template, Spelling.ATOM);
    }

    /** The index formula, for an operator that a reader may not know. */
    public Written defined(String mathbook, String code, String latex) {
        definitions.putAll(Map.of(Notation.MATHBOOK, mathbook, Notation.CODE, code, Notation.LATEX, latex));
        return this;
    }

    public Operator operator() {
        return new Operator(id, spellings, definitions, List.copyOf(functions));
    }
}
