package org.stepgrad.engine.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.language.Expression.Argument;
import org.stepgrad.engine.language.Expression.Suffix;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.notation.NumberFormatter;
import org.stepgrad.spi.notation.TensorFormatter;

/** The operands of an expression: numbers, names, calls and brackets, and the suffixes that follow them. */
final class AtomParser {
    // A longer literal would crowd every formula that it stands in, and gets a name.
    private static final int LONGEST_SPELLING = 40;

    private final Tokens tokens;
    private final Source source;
    private final Vocabulary vocabulary;
    private final Limits limits;
    private final ExpressionParser parser;
    private final TextbookCalls textbook;
    private boolean insideBars;
    // Of the brackets that closed last: (x,) is a tuple.
    private boolean closedAfterComma;

    AtomParser(Tokens tokens, Vocabulary vocabulary, Limits limits, ExpressionParser parser) {
        this.tokens = tokens;
        this.source = tokens.source();
        this.vocabulary = vocabulary;
        this.limits = limits;
        this.parser = parser;
        this.textbook = new TextbookCalls(tokens, vocabulary, parser, this);
    }

    boolean isInsideBars() {
        return insideBars;
    }

    Expression atom() {
        return switch (tokens.peek().kind()) {
            case NUMBER -> number(tokens.take());
            case NAME -> named();
            case STRING ->
                new Expression.Word(
                        tokens.peek().text(),
                        true,
                        tokens.peek().start(),
                        tokens.take().end());
            case OPEN -> bracketed(Kind.CLOSE);
            case OPEN_CURLY -> bracketed(Kind.CLOSE_CURLY);
            case FRACTION -> fraction();
            case OPEN_SQUARE -> list();
            case BAR, DOUBLE_BAR -> barred();
            default -> throw tokens.unexpected("a number, a name or a bracket");
        };
    }

    private Expression fraction() {
        int start = tokens.take().start();
        Expression top = braced();
        Expression quotient = ExpressionParser.chain(top, List.of(new Expression.Link(Connective.SLASH, braced())));
        return new Expression.Group(quotient, start, quotient.end());
    }

    private Expression braced() {
        if (!tokens.at(Kind.OPEN_CURLY)) {
            throw tokens.unexpected("'{', as in \\frac{1}{2}");
        }
        return bracketed(Kind.CLOSE_CURLY);
    }

    Expression.Constant number(Token token) {
        double value = NumberReader.parse(token, source);
        String spelling = token.text().length() > LONGEST_SPELLING ? NumberFormatter.EXACT.text(value) : token.text();
        return new Expression.Constant(spelling, new Given(NdArray.scalar(value)), token.start(), token.end());
    }

    private Expression named() {
        Token name = tokens.take();
        if (name.isName("None") || name.isName("True") || name.isName("False")) {
            return new Expression.Word(name.text(), false, name.start(), name.end());
        } else if (tokens.at(Kind.DOT)
                && Library.isRoot(name.text())
                && !vocabulary.hasValue(name.text())
                && !tokens.after(tokens.peek()).isName("T")) {
            return prefixed(name);
        } else if ((tokens.at(Kind.OPEN) || tokens.at(Kind.OPEN_CURLY)) && vocabulary.isFunction(name, source)) {
            return new Expression.Call(
                    Library.NONE,
                    Names.key(name.text()),
                    arguments(),
                    name.start(),
                    tokens.last().end());
        } else if (tokens.at(Kind.OPEN) && vocabulary.hasHeader(name.text())) {
            vocabulary.checkHeaderCall(name, arguments(), source);
        }
        Expression call = textbook.after(name);
        return call != null ? call : vocabulary.use(name, tokens.at(Kind.OPEN));
    }

    private Expression prefixed(Token root) {
        Token name;
        do {
            tokens.take();
            name = memberName();
        } while (tokens.at(Kind.DOT) && Library.isModule(name.text()));
        Library library = Library.of(root.text());
        vocabulary.sawLibrary(library);
        if (tokens.at(Kind.OPEN)) {
            return new Expression.Call(
                    library,
                    name.text(),
                    arguments(),
                    root.start(),
                    tokens.last().end());
        } else if (name.isName("newaxis")) {
            return new Expression.Word("None", false, root.start(), name.end());
        }
        Expression.Constant constant = Vocabulary.constant(name.text(), root.through(name));
        if (constant == null) {
            throw tokens.unexpected("'(' after " + source.quoted(root.through(name)));
        }
        return constant;
    }

    private Token memberName() {
        if (!tokens.at(Kind.NAME)) {
            throw tokens.unexpected("a name after the dot");
        }
        return tokens.take();
    }

    /** Items with commas between them, up to the closing bracket. */
    private <T> List<T> enclosed(Kind closer, Supplier<T> item) {
        Token open = tokens.take();
        boolean outer = insideBars;
        insideBars = false;
        List<T> items = new ArrayList<>(2);
        while (!tokens.at(closer) && !tokens.at(Kind.END)) {
            items.add(item.get());
            if (!tokens.skip(Kind.COMMA)) {
                break;
            }
        }
        closedAfterComma = tokens.last().is(Kind.COMMA);
        tokens.close(open, closer);
        insideBars = outer;
        return items;
    }

    private Expression bracketed(Kind closer) {
        int start = tokens.peek().start();
        List<Expression> items = enclosed(closer, parser::expression);
        int end = tokens.last().end();
        boolean single = items.size() == 1 && !closedAfterComma;
        return single
                ? new Expression.Group(items.get(0), start, end)
                : new Expression.Sequence(items, false, start, end);
    }

    private Expression list() {
        int start = tokens.peek().start();
        Tokens.Bookmark bookmark = tokens.bookmark();
        try {
            Given value = new ValueReader(tokens, "this list", true, limits.tensorElements()).read();
            String spelling = value.shape().size() > LONGEST_SPELLING
                    ? ""
                    : new TensorFormatter(Notation.CODE, 17, LONGEST_SPELLING).inline(value.value());
            return new Expression.Constant(
                    spelling.length() > LONGEST_SPELLING ? "" : spelling,
                    value,
                    start,
                    tokens.last().end());
        } catch (Refusal refusal) {
            // A list that is not all numbers, or whose rows differ, may still be the parts of a concat.
            if (!refusal.code().equals(Refusal.SYNTAX_ERROR) && !refusal.code().equals(Refusal.INVALID_INPUT)) {
                throw refusal;
            }
            tokens.returnTo(bookmark);
            return new Expression.Sequence(
                    enclosed(Kind.CLOSE_SQUARE, parser::expression),
                    true,
                    start,
                    tokens.last().end());
        }
    }

    private Expression barred() {
        tokens.countBars(1);
        Token open = tokens.take();
        boolean outer = insideBars;
        insideBars = true;
        Expression inner = parser.expression();
        insideBars = outer;
        tokens.close(open, open.kind());
        tokens.countBars(-1);
        Token next = tokens.peek();
        if (open.is(Kind.DOUBLE_BAR) && next.is(Kind.NAME) && next.text().startsWith("_") && !next.spaced()) {
            if (!tokens.take().isName("_2") && !next.isName("_F")) {
                throw source.refusal(
                        Refusal.SYNTAX_ERROR,
                        next,
                        "Only the Euclidean norm is written with bars. For the 1-norm, write sum(abs(x)).");
            }
        }
        return ExpressionParser.call(open.is(Kind.BAR) ? "abs" : "norm", inner, open.through(tokens.last()));
    }

    private List<Argument> arguments() {
        return enclosed(tokens.at(Kind.OPEN_CURLY) ? Kind.CLOSE_CURLY : Kind.CLOSE, () -> {
            String keyword = "";
            if (tokens.at(Kind.NAME) && tokens.after(tokens.peek()).is(Kind.ASSIGN)) {
                keyword = tokens.take().text();
                tokens.take();
            }
            return new Argument(keyword, parser.expression());
        });
    }

    Expression suffixed(Expression base) {
        List<Suffix> suffixes = new ArrayList<>(0);
        for (Suffix suffix = suffix(base); suffix != null; suffix = suffix(base)) {
            suffixes.add(suffix);
        }
        return suffixes.isEmpty()
                ? base
                : new Expression.Suffixed(
                        base,
                        suffixes,
                        base.start(),
                        suffixes.get(suffixes.size() - 1).end());
    }

    private @Nullable Suffix suffix(Expression base) {
        Token next = tokens.peek();
        return switch (next.kind()) {
            case OPEN_SQUARE -> {
                List<Expression> items = enclosed(Kind.CLOSE_SQUARE, this::subscript);
                int end = tokens.last().end();
                yield new Expression.Subscripts(
                        new Expression.Sequence(items, false, next.start(), end), next.start(), end);
            }
            case DOT -> {
                tokens.take();
                if (tokens.at(Kind.END)) {
                    // The full stop of the sentence that the formula was copied from.
                    yield null;
                } else if (tokens.at(Kind.STAR) || tokens.at(Kind.SLASH) || tokens.at(Kind.CARET)) {
                    throw source.refusal(
                            Refusal.SYNTAX_ERROR,
                            next,
                            "Here *, / and ^ work element by element and need no dot. The matrix product is @.");
                }
                Token name = memberName();
                yield tokens.at(Kind.OPEN) && !name.isName("T")
                        ? new Expression.Method(
                                name.text(),
                                arguments(),
                                name.start(),
                                tokens.last().end())
                        : new Expression.Attribute(name.text(), name.start(), name.end());
            }
            case TRANSPOSE ->
                new Expression.Attribute("T", next.start(), tokens.take().end());
            case SUPERSCRIPT -> new Expression.Superscript(number(tokens.take()), next.start(), next.end());
            case CARET -> raisedT(base, next);
            default -> null;
        };
    }

    /** {@code W^T}, {@code W^{T}} and the {@code ^T} of {@code w^Tx}. */
    private @Nullable Suffix raisedT(Expression base, Token caret) {
        Token first = tokens.after(caret);
        Token letter = first.is(Kind.OPEN_CURLY) ? tokens.after(first) : first;
        Token last = first.is(Kind.OPEN_CURLY) ? tokens.after(letter) : letter;
        boolean runTogether = letter.is(Kind.NAME)
                && letter.text().startsWith("T")
                && !vocabulary.hasValue(letter.text())
                && vocabulary.hasValue(letter.text().substring(1));
        if (!(letter.isName("T") || letter.is(Kind.TRANSPOSE) || runTogether)
                || (first.is(Kind.OPEN_CURLY) && (runTogether || !last.is(Kind.CLOSE_CURLY)))) {
            return null;
        }
        if (letter.is(Kind.NAME) && vocabulary.hasValue("T")) {
            throw source.twoReadings(base.through(last), source.text(base) + ".T", source.text(base) + "**T");
        }
        int end = runTogether ? letter.start() + 1 : last.end();
        tokens.resumeAt(end);
        return new Expression.Attribute("T", caret.start(), end);
    }

    private Expression subscript() {
        int start = tokens.peek().start();
        if (tokens.skip(Kind.ELLIPSIS)) {
            return new Expression.Word("...", false, start, tokens.last().end());
        }
        Expression from = tokens.at(Kind.COLON) ? null : parser.expression();
        if (!tokens.skip(Kind.COLON)) {
            return Objects.requireNonNull(from);
        }
        Expression to = bound();
        Expression step = tokens.skip(Kind.COLON) ? bound() : null;
        return new Expression.Slice(from, to, step, start, tokens.last().end());
    }

    private @Nullable Expression bound() {
        return tokens.at(Kind.COLON) || tokens.at(Kind.COMMA) || tokens.at(Kind.CLOSE_SQUARE)
                ? null
                : parser.expression();
    }
}
