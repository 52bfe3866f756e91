package org.stepgrad.engine.language;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.language.Expression.Link;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.spi.Refusal;

/** Calls as books print them, with no brackets or with a power on the name: {@code log x}, {@code sin 2x}, {@code tanh²(x)}. */
final class TextbookCalls {
    // Not the whole catalog: in "std eps", std may well be a factor whose value follows the formula.
    private static final Set<String> FUNCTIONS = Set.of(
            "exp log ln log2 log_2 log10 log_10 sqrt sin cos tan arcsin arccos arctan sinh cosh tanh sigmoid relu det"
                    .split(" ", -1));

    private final Tokens tokens;
    private final Source source;
    private final Vocabulary vocabulary;
    private final ExpressionParser parser;
    private final AtomParser atoms;

    TextbookCalls(Tokens tokens, Vocabulary vocabulary, ExpressionParser parser, AtomParser atoms) {
        this.tokens = tokens;
        this.source = tokens.source();
        this.vocabulary = vocabulary;
        this.parser = parser;
        this.atoms = atoms;
    }

    /** The call that starts with the name just read; null, with nothing more read, if there is none. */
    @Nullable
    Expression after(Token name) {
        if (vocabulary.hasValue(name.text()) || !FUNCTIONS.contains(name.text().toLowerCase(Locale.ROOT))) {
            return null;
        }
        Expression exponent = exponent();
        if (!tokens.at(Kind.NUMBER) && !parser.startsFactor()) {
            if (exponent == null) {
                return null;
            }
            throw tokens.unexpected("the argument of " + name.text());
        }
        Expression argument = tokens.at(Kind.OPEN) || tokens.at(Kind.OPEN_CURLY) ? atoms.atom() : bareArgument(name);
        Placed whole = name.through(argument);
        Expression call = ExpressionParser.call(name.text(), argument, whole);
        if (exponent == null) {
            return call;
        } else if (!(exponent instanceof Expression.Constant number
                && number.spelling().matches("[1-9]"))) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    whole,
                    "Only a whole power such as 2 can stand on a function's name, since -1 may mean the inverse function. Put the power after the call, or write arcsin(x) and the like.");
        }
        Expression power = ExpressionParser.chain(call, List.of(new Link(Connective.POWER, exponent)));
        return new Expression.Group(power, whole.start(), whole.end());
    }

    private @Nullable Expression exponent() {
        if (tokens.at(Kind.SUPERSCRIPT)) {
            return atoms.number(tokens.take());
        } else if (!tokens.skip(Kind.CARET)) {
            return null;
        }
        Expression exponent = tokens.at(Kind.NUMBER) ? atoms.atom() : parser.unary();
        return exponent instanceof Expression.Group braced ? braced.inner() : exponent;
    }

    /** One factor, with any number joined to its front. Books differ on whether further factors belong to it. */
    private Expression bareArgument(Token name) {
        boolean coefficient = tokens.at(Kind.NUMBER);
        Expression argument = parser.unary();
        if (coefficient && tokens.at(Kind.NAME) && !tokens.peek().spaced() && !isFunction(tokens.peek())) {
            argument = ExpressionParser.chain(argument, List.of(new Link(Connective.SIDE_BY_SIDE, parser.unary())));
        }
        boolean sign = tokens.at(Kind.STAR) || tokens.at(Kind.TIMES) || tokens.at(Kind.SLASH) || tokens.at(Kind.AT);
        if ((sign || parser.startsFactor()) && !isFunction(sign ? tokens.after(tokens.peek()) : tokens.peek())) {
            if (sign) {
                tokens.take();
            }
            Expression next = parser.unary();
            String opening = source.text(new Placed.Place(name.start(), argument.start()))
                            .strip() + "(" + source.text(argument);
            String rest = source.text(new Placed.Place(argument.end(), next.end()));
            throw source.twoReadings(name.through(next), opening + ")" + rest, opening + rest + ")");
        }
        return argument;
    }

    private boolean isFunction(Token token) {
        return token.is(Kind.NAME) && !vocabulary.hasValue(token.text()) && vocabulary.isFunction(token, source);
    }
}
