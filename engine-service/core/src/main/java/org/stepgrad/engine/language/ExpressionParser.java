package org.stepgrad.engine.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.language.Expression.Argument;
import org.stepgrad.engine.language.Expression.Link;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;

/** The operators of an expression, one method for each rule of the grammar. */
final class ExpressionParser {
    private static final Set<String> PYTHON_KEYWORDS = Set.of("if", "else", "for", "while", "and", "or", "not");

    private final Tokens tokens;
    private final Source source;
    private final Vocabulary vocabulary;
    private final Limits limits;
    private final AtomParser atoms;
    private int depth;

    ExpressionParser(Tokens tokens, Vocabulary vocabulary, Limits limits) {
        this.tokens = tokens;
        this.source = tokens.source();
        this.vocabulary = vocabulary;
        this.limits = limits;
        this.atoms = new AtomParser(tokens, vocabulary, limits, this);
    }

    /** expression = sum [ compare sum ] */
    Expression expression() {
        Expression left = sum();
        if (!tokens.at(Kind.COMPARE)) {
            return left;
        }
        Link link = new Link(Connective.of(operator().text()), sum());
        if (tokens.at(Kind.COMPARE)) {
            throw source.refusal(
                    Refusal.SYNTAX_ERROR,
                    tokens.peek(),
                    "Comparisons cannot be chained. Multiply two masks, as in (0 < x) * (x < 1).");
        }
        return chain(left, List.of(link));
    }

    /** sum = product { (+ | -) product } */
    private Expression sum() {
        Expression first = product();
        if (!continuesSum()) {
            return first;
        }
        List<Link> links = new ArrayList<>(2);
        do {
            links.add(new Link(operator().is(Kind.PLUS) ? Connective.PLUS : Connective.MINUS, product()));
        } while (continuesSum());
        return chain(first, links);
    }

    /** No statement starts with a plus, so a line that does belongs to the one above. */
    private boolean continuesSum() {
        if (!tokens.at(Kind.NEWLINE)) {
            return tokens.at(Kind.PLUS) || tokens.at(Kind.MINUS);
        }
        Tokens.Bookmark lineEnd = tokens.bookmark();
        tokens.skipLineBreaks();
        if (!tokens.at(Kind.PLUS)) {
            tokens.returnTo(lineEnd);
        }
        return tokens.at(Kind.PLUS);
    }

    /** product = factors { (* | · | @) factors | / unary } */
    private Expression product() {
        Expression first = factors();
        List<Link> links = new ArrayList<>(1);
        while (true) {
            switch (tokens.peek().kind()) {
                case STAR -> links.add(linked(Connective.STAR));
                case TIMES -> links.add(linked(Connective.TIMES));
                case AT -> links.add(linked(Connective.AT));
                case SLASH -> divide(first, links);
                default -> {
                    return chain(first, links);
                }
            }
        }
    }

    private Link linked(Connective connective) {
        operator();
        return new Link(connective, factors());
    }

    /** {@code 1/2 x} is half of x, and {@code 1/N sum(x)} a mean. Any other factor might belong to the divisor. */
    private void divide(Expression first, List<Link> links) {
        Expression top = links.isEmpty() ? first : links.get(links.size() - 1).operand();
        operator();
        Expression bottom = unary();
        links.add(new Link(Connective.SLASH, bottom));
        if (!startsFactor()) {
            return;
        }
        Token next = tokens.peek();
        Expression rest = factors();
        boolean coefficient = top instanceof Expression.Constant
                && (bottom instanceof Expression.Constant || next.isName("sum") || next.isName("Σ"));
        if (!coefficient || !next.spaced()) {
            throw source.twoReadings(
                    top.through(rest),
                    "(" + source.text(top.through(bottom)) + ")*" + source.text(rest),
                    source.text(top) + "/(" + source.text(bottom) + "*" + source.text(rest) + ")");
        }
        links.add(new Link(Connective.SIDE_BY_SIDE, rest));
    }

    /** factors = unary { power } */
    private Expression factors() {
        Expression first = unary();
        if (!startsFactor()) {
            return first;
        }
        List<Link> links = new ArrayList<>(2);
        do {
            links.add(new Link(Connective.SIDE_BY_SIDE, unary()));
        } while (startsFactor());
        return chain(first, links);
    }

    boolean startsFactor() {
        Token next = tokens.peek();
        if (next.is(Kind.NAME) && (Clauses.open(tokens) || Clauses.goOn(tokens))) {
            return false;
        }
        if (next.is(Kind.NAME) && PYTHON_KEYWORDS.contains(next.text()) && !vocabulary.hasValue(next.text())) {
            throw source.refusal(
                    Refusal.SYNTAX_ERROR,
                    next,
                    "There is no " + source.quoted(next)
                            + " in this language. Use where(condition, a, b) to choose, and tensors in place of loops.");
        }
        return switch (next.kind()) {
            case NAME, OPEN, OPEN_CURLY, ROOT, FRACTION -> true;
            case BAR, DOUBLE_BAR -> !atoms.isInsideBars();
            default -> false;
        };
    }

    /** unary = (- | +) unary | power */
    Expression unary() {
        // Signs and powers nest without brackets; one of them may come with each level of brackets.
        if (++depth > 2 * limits.nesting() + 2) {
            throw source.refusal(
                    Refusal.LIMIT_EXCEEDED, tokens.peek(), "Signs, powers and brackets are nested too deeply here.");
        }
        Expression result;
        if (tokens.at(Kind.MINUS)) {
            result = negated(tokens.take(), unary());
        } else {
            result = tokens.skip(Kind.PLUS) ? unary() : tokens.at(Kind.ROOT) ? root() : power();
        }
        depth--;
        return result;
    }

    private static Expression negated(Token minus, Expression operand) {
        if (operand instanceof Expression.Constant number
                && number.value().shape().isScalar()
                && !number.spelling().startsWith("-")) {
            return new Expression.Constant(
                    "-" + number.spelling(),
                    new Given(NdArray.scalar(-number.value().value().get(0))),
                    minus.start(),
                    number.end());
        }
        return call("negative", operand, minus.through(operand));
    }

    /** root = √ atom. Without its bar, a root sign does not show how far it reaches. */
    private Expression root() {
        Token sign = tokens.take();
        Expression operand = atoms.atom();
        Expression root = call("sqrt", operand, sign.through(operand));
        if (operand instanceof Expression.Group) {
            return raised(atoms.suffixed(root));
        }
        Token next = tokens.peek();
        if (next.is(Kind.SUPERSCRIPT)
                || next.is(Kind.CARET)
                || next.is(Kind.POWER)
                || next.is(Kind.OPEN_SQUARE)
                || next.is(Kind.TRANSPOSE)
                || (startsFactor() && !next.spaced())) {
            Placed rest = next.through(startsFactor() ? unary() : raised(atoms.suffixed(operand)));
            throw source.twoReadings(
                    sign.through(rest),
                    "sqrt(" + source.text(operand) + ")" + source.text(rest),
                    "sqrt(" + source.text(operand.through(rest)) + ")");
        }
        return root;
    }

    /** power = atom suffixes [ (** | ^) unary ] */
    private Expression power() {
        return raised(atoms.suffixed(atoms.atom()));
    }

    private Expression raised(Expression base) {
        if (!tokens.at(Kind.POWER) && !tokens.at(Kind.CARET)) {
            return base;
        }
        Connective connective = operator().is(Kind.POWER) ? Connective.POWER : Connective.CARET;
        Expression exponent = unary();
        if (exponent instanceof Expression.Group outer
                && outer.inner() instanceof Expression.Group inner
                && !(inner.inner() instanceof Expression.Chain)
                && source.text(outer).startsWith("{")) {
            // Courses number their layers and examples so.
            String index = source.text(inner.inner());
            throw source.twoReadings(
                    base.through(exponent), source.text(base) + "_" + index, source.text(base) + "^" + index);
        }
        // x^2y is x²·y in any book, but e^2x is just as often e to the 2x.
        boolean exponential = base instanceof Expression.Constant
                || (base instanceof Expression.Name name && name.key().equals("e"));
        if (exponential && startsFactor() && !tokens.peek().spaced() && !(exponent instanceof Expression.Group)) {
            Expression rest = unary();
            throw source.twoReadings(
                    base.through(rest),
                    source.text(base.through(exponent)) + " * " + source.text(rest),
                    source.text(base) + "^(" + source.text(exponent.through(rest)) + ")");
        }
        return chain(base, List.of(new Link(connective, exponent)));
    }

    /** A line that ends in an operator goes on. */
    private Token operator() {
        Token operator = tokens.take();
        tokens.skipLineBreaks();
        return operator;
    }

    static Expression chain(Expression first, List<Link> links) {
        return links.isEmpty()
                ? first
                : new Expression.Chain(
                        first,
                        links,
                        first.start(),
                        links.get(links.size() - 1).operand().end());
    }

    static Expression call(String function, Expression operand, Placed place) {
        return new Expression.Call(
                Library.NONE, function, List.of(new Argument("", operand)), place.start(), place.end());
    }
}
