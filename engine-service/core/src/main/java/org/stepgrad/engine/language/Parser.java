package org.stepgrad.engine.language;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.spi.Refusal;

/** The statements of a program. */
public final class Parser {
    private final Tokens tokens;
    private final Source source;
    private final Vocabulary vocabulary;
    private final Limits limits;
    private final ExpressionParser expressions;
    private final Scaffolding scaffolding;

    private Parser(Source source, Vocabulary vocabulary, Limits limits) {
        this.tokens = new Tokens(source, limits.nesting());
        this.source = source;
        this.vocabulary = vocabulary;
        this.limits = limits;
        this.scaffolding = new Scaffolding(tokens, vocabulary);
        this.expressions = new ExpressionParser(tokens, vocabulary, limits);
    }

    /** At least one statement. */
    public static List<Statement> parse(Source source, Vocabulary vocabulary, Limits limits) {
        return new Parser(source, vocabulary, limits).program();
    }

    private List<Statement> program() {
        List<Statement> statements = new ArrayList<>();
        int sentence = 0;
        while (!tokens.at(Kind.END)) {
            if (tokens.skip(Kind.NEWLINE) || tokens.skip(Kind.SEMICOLON) || scaffolding.skipLine()) {
                continue;
            }
            if (!statements.isEmpty() && Clauses.open(tokens)) {
                clauses(statements.subList(sentence, statements.size()));
                continue;
            }
            Statement statement = statement();
            add(statement, statements::add);
            sentence = statements.size() - 1;
            if (Clauses.goOn(tokens) || (statement.literal() && tokens.at(Kind.COMMA))) {
                tokens.take();
            } else if (!atStatementEnd()) {
                throw leftOver(statement);
            }
        }
        if (statements.isEmpty()) {
            throw source.refusal(
                    Refusal.SYNTAX_ERROR, tokens.peek(), "There is no expression yet. Type one, such as x*y + 2.");
        }
        return statements;
    }

    /** Reads the assignments after a word such as "where", and puts them before the formula. */
    private void clauses(List<Statement> sentence) {
        tokens.skip(Kind.COMMA);
        Statement clause;
        do {
            tokens.take();
            clause = statement();
            add(clause, each -> Clauses.insert(each, sentence, source));
        } while (Clauses.goOn(tokens));
        if (!atStatementEnd()) {
            throw leftOver(clause);
        }
    }

    /** {@code x, y = 3, 4} is two inputs, and so two statements. */
    private void add(Statement statement, Consumer<Statement> program) {
        List<Expression.Name> targets = statement.targets();
        targets.forEach(target -> vocabulary.assign(target.key()));
        if (targets.size() > 1
                && statement.value() instanceof Expression.Sequence values
                && values.items().size() == targets.size()
                && values.items().stream().allMatch(Expression.Constant.class::isInstance)) {
            for (int i = 0; i < targets.size(); i++) {
                program.accept(new Statement(
                        List.of(targets.get(i)),
                        values.items().get(i),
                        true,
                        List.of(),
                        statement.start(),
                        statement.end()));
            }
        } else {
            program.accept(statement);
        }
    }

    private boolean atStatementEnd() {
        return tokens.at(Kind.NEWLINE)
                || tokens.at(Kind.SEMICOLON)
                || tokens.at(Kind.END)
                || Clauses.open(tokens)
                || Clauses.goOn(tokens);
    }

    private Refusal leftOver(Statement statement) {
        Token next = tokens.peek();
        return switch (next.kind()) {
            case CLOSE, CLOSE_SQUARE, CLOSE_CURLY ->
                source.refusal(Refusal.SYNTAX_ERROR, next, "This " + source.quoted(next) + " closes no bracket.", "");
            case NUMBER ->
                source.refusal(
                        Refusal.SYNTAX_ERROR,
                        next,
                        "An operator is missing before " + source.quoted(next)
                                + ". A function needs brackets, as in max(2, x).",
                        "* " + source.text(next));
            case ASSIGN ->
                source.refusal(
                        Refusal.SYNTAX_ERROR,
                        next,
                        statement.targets().isEmpty()
                                ? "Only a name can be assigned to. To compare, write ==."
                                : "A statement has one '='. Start the next one on a new line, or after ';'.");
            default -> tokens.unexpected("an operator or the end of the statement");
        };
    }

    private Statement statement() {
        int start = tokens.peek().start();
        List<Expression.Name> targets = targets();
        scaffolding.refuseFunctionDefinition();
        if (targets.size() == 1 && ValueReader.mayStart(tokens.peek())) {
            Expression literal = literal(targets.get(0));
            if (literal != null) {
                return new Statement(targets, literal, true, List.of(), start, literal.end());
            }
        }
        Expression value = values(targets.size() > 1);
        if (targets.isEmpty() && (tokens.at(Kind.ASSIGN) || tokens.at(Kind.UPDATE))) {
            return reassignment(value);
        }
        return new Statement(targets, value, false, vocabulary.takeUses(), start, value.end());
    }

    /** Reads {@code a =}, {@code a, b =}, {@code (a, b) =} or {@code f(x, y) =}, or nothing if the statement starts otherwise. */
    private List<Expression.Name> targets() {
        Tokens.Bookmark start = tokens.bookmark();
        boolean point = tokens.skip(Kind.OPEN);
        List<Expression.Name> targets = names();
        if (point && !tokens.skip(Kind.CLOSE)) {
            targets = List.of();
        }
        List<Expression.Name> parameters = null;
        if (targets.size() == 1 && tokens.skip(Kind.OPEN)) {
            parameters = names();
            targets = tokens.skip(Kind.CLOSE) ? targets : List.of();
        }
        if (tokens.at(Kind.COLON) && tokens.after(tokens.peek()).is(Kind.ASSIGN)) {
            tokens.take();
        }
        if (targets.isEmpty() || !tokens.skip(Kind.ASSIGN)) {
            tokens.returnTo(start);
            return List.of();
        }
        if (parameters != null) {
            vocabulary.header(
                    targets.get(0).key(),
                    parameters.stream().map(Expression.Name::key).toList());
        }
        tokens.skipLineBreaks();
        return targets;
    }

    private List<Expression.Name> names() {
        List<Expression.Name> names = new ArrayList<>(1);
        while (tokens.at(Kind.NAME)) {
            names.add(Vocabulary.name(tokens.take(), false));
            if (!tokens.skip(Kind.COMMA)) {
                break;
            }
        }
        return names;
    }

    /** The value if it is written out and nothing more follows; otherwise null, with nothing read. */
    private @Nullable Expression literal(Expression.Name target) {
        Tokens.Bookmark start = tokens.bookmark();
        Token first = tokens.peek();
        try {
            Given value = new ValueReader(tokens, target.text(), true, limits.tensorElements()).read();
            if (tokens.at(Kind.COMMA)) {
                Inputs.refuseSecondNumber(tokens, first, target.text());
            }
            if (atStatementEnd() || tokens.at(Kind.COMMA)) {
                return new Expression.Constant(
                        "", value, first.start(), tokens.last().end());
            }
        } catch (Refusal refusal) {
            if (!refusal.code().equals(Refusal.SYNTAX_ERROR)) {
                throw refusal;
            }
        }
        tokens.returnTo(start);
        return null;
    }

    private Expression values(boolean several) {
        Expression first = expressions.expression();
        if (!tokens.at(Kind.COMMA) || atStatementEnd()) {
            return first;
        }
        Token after = tokens.after(tokens.peek());
        if (!several) {
            throw tokens.last().is(Kind.NUMBER) && after.is(Kind.NUMBER) && !after.spaced()
                    ? ValueReader.decimalComma(source, tokens.last().through(after))
                    : source.refusal(
                            Refusal.SYNTAX_ERROR,
                            tokens.peek(),
                            "Statements are separated by ';' or a new line, not by a comma.",
                            ";");
        }
        List<Expression> items = new ArrayList<>(List.of(first));
        while (!atStatementEnd() && tokens.skip(Kind.COMMA)) {
            items.add(expressions.expression());
        }
        return new Expression.Sequence(
                items, false, first.start(), tokens.last().end());
    }

    /** {@code c += v}, {@code m[i] = v} and {@code m[i] += v}. */
    private Statement reassignment(Expression left) {
        Token sign = tokens.take();
        Expression value = expressions.expression();
        if (sign.is(Kind.UPDATE)) {
            value = ExpressionParser.chain(left, List.of(new Expression.Link(Connective.of(sign.text()), value)));
        }
        if (left instanceof Expression.Name name) {
            return new Statement(List.of(name), value, false, vocabulary.takeUses(), left.start(), value.end());
        } else if (left instanceof Expression.Suffixed element
                && element.base() instanceof Expression.Name name
                && element.suffixes().size() == 1
                && element.suffixes().get(0) instanceof Expression.Subscripts subscripts) {
            return new Statement(
                    List.of(name),
                    new Expression.Assigned(name, subscripts.items(), value, left.start(), value.end()),
                    false,
                    vocabulary.takeUses(),
                    left.start(),
                    value.end());
        }
        throw source.refusal(
                Refusal.SYNTAX_ERROR,
                left,
                "Only a name, or elements of one as in m[i, j], can be assigned to. To compare, write ==.");
    }
}
