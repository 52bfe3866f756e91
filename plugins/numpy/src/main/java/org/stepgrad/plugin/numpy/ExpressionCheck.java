package org.stepgrad.plugin.numpy;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stepgrad.spi.Refusal;

/**
 * Holds a document's Python to arithmetic, since people run the script. Every token must be listed, so an expression can
 * reach no file, module, builtin or attribute but these. Check whole expressions: two templates can join into one name.
 */
final class ExpressionCheck {
    /** What may follow a dot: pure functions of NumPy and math, and what an array tells of itself. */
    private static final Set<String> MEMBERS = words("""
            T shape ndim size astype reshape ravel flatten transpose swapaxes moveaxis squeeze expand_dims copy \
            array asarray float64 int64 arange indices ndindex eye identity zeros ones full zeros_like ones_like full_like \
            broadcast_to concatenate stack split pad flip roll tile repeat take take_along_axis ix_ s_ newaxis \
            unravel_index ravel_multi_index bincount diag diagonal tril triu delete \
            lib stride_tricks sliding_window_view vectorize \
            sum mean prod cumsum cumprod max min amax amin argmax argmin argsort var std any all count_nonzero \
            add subtract multiply divide power negative reciprocal square sqrt abs sign heaviside floor ceil \
            maximum minimum clip where equal not_equal greater greater_equal less less_equal logical_and logical_or logical_not isnan isinf isfinite \
            exp expm1 log log2 log10 log1p logaddexp reduce erf erfc \
            sin cos tan arcsin arccos arctan sinh cosh tanh sinc pi e inf nan \
            dot matmul outer inner tensordot einsum kron trace linalg inv det solve norm""");

    private static final Set<String> ARGUMENT_NAMES =
            words("axis axes axis1 axis2 keepdims ddof dtype otypes weights minlength constant_values initial");
    private static final Set<String> WORDS = words("""
            np math None True False if else for in is not and or lambda \
            abs bool float int len list max min range reversed slice sum tuple zip""");
    // The variables of comprehensions. The one builtin with so short a name is id.
    private static final int LONGEST_LOOP_VARIABLE = 2;
    private static final Pattern TOKEN = Pattern.compile(
            "\\G *+(?:(?<name>[\\p{L}_][\\p{L}0-9_]*+)(?<assigned> *+=(?!=))?|[0-9]++(?:\\.[0-9]*+)?(?:e[-+]?[0-9]++)?(?![\\p{L}_])|'[a-zA-Z,.> -]*+'|\\.\\.\\.|[<>=!]=|(?<sign>[-+*/%@&|~<>,.()\\[\\]]|:(?!=)))");

    private ExpressionCheck() {}

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }

    /**
     * Returns the expression as it is.
     *
     * @param defined the variables and functions that the script has given a meaning at this place
     */
    static String checked(String expression, Predicate<String> defined) {
        Matcher token = TOKEN.matcher(expression);
        int end = 0;
        int depth = 0;
        boolean member = false;
        while (token.find()) {
            String name = token.group("name");
            String sign = token.group("sign");
            if (name != null) {
                boolean allowed = token.start("assigned") >= 0
                        ? depth > 0 && !member && ARGUMENT_NAMES.contains(name)
                        : member
                                ? MEMBERS.contains(name)
                                : WORDS.contains(name) || defined.test(name) || name.length() <= LONGEST_LOOP_VARIABLE;
                if (!allowed) {
                    throw refused("the name " + Refusal.quoted(name));
                }
            } else if (sign != null) {
                depth += "([".contains(sign) ? 1 : ")]".contains(sign) ? -1 : 0;
                if (depth < 0) {
                    throw refused("an unmatched bracket");
                }
            }
            member = ".".equals(sign)
                    || (name == null && sign == null && token.group().endsWith("."));
            end = token.end();
        }
        if (end < expression.length()) {
            throw refused("the text " + Refusal.quoted(expression.substring(end)));
        }
        if (depth > 0 || end == 0) {
            throw refused("an unfinished expression");
        }
        return expression;
    }

    static Refusal refused(String fault) {
        return new Refusal(
                Refusal.INVALID_DOCUMENT,
                "A NumPy spelling in the document has " + fault + ". Only arithmetic on arrays goes into a script.");
    }
}
