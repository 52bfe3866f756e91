package org.stepgrad.engine.language;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/** Reads the values of a request, whether they came as text or as maps, lists and numbers. */
public final class Inputs {
    private final Limits limits;

    public Inputs(Limits limits) {
        this.limits = limits;
    }

    /** The values by name, in the order given. */
    public Map<String, Given> read(@Nullable Object inputs) {
        Table table = new Table();
        if (inputs instanceof Map<?, ?> map) {
            map.forEach((key, value) -> {
                String name = String.valueOf(key).strip();
                table.add(name, value(name, value));
            });
        } else if (inputs instanceof String text) {
            fromText("inputs", text, tokens -> entries(tokens, table));
        } else if (inputs != null) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "The inputs must be an object such as {\"x\": 3}, or text such as \"x=3, y=4\".");
        }
        return table.values;
    }

    /** One value: a number, nested lists or arrays, or text. The name is for messages. */
    public Given value(String name, @Nullable Object value) {
        if (value instanceof Given given) {
            return given;
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new Given(NdArray.scalar(number.doubleValue()));
        } else if (value instanceof String text) {
            return fromText(name.equals("seed") ? name : "inputs." + name, text, tokens -> whole(tokens, name));
        }
        DoubleStream.Builder numbers = DoubleStream.builder();
        Shape shape = flatten(name, value, 0, numbers);
        return new Given(new NdArray(shape, numbers.build().toArray()));
    }

    private Shape flatten(String name, @Nullable Object value, int depth, DoubleStream.Builder numbers) {
        if (value instanceof Number number) {
            numbers.add(number.doubleValue());
            return Shape.SCALAR;
        } else if (value instanceof String text) {
            Given given = value(name, text);
            if (!given.shape().isScalar()) {
                throw new Refusal(
                        Refusal.INVALID_INPUT,
                        "Inside the lists of " + name + ", text must be one number, not " + Refusal.quoted(text) + ".");
            }
            return flatten(name, given.value().get(0), depth, numbers);
        }
        List<?> items = value instanceof double[] array
                ? Arrays.stream(array).boxed().toList()
                : value instanceof Object[] array ? Arrays.asList(array) : value instanceof List<?> list ? list : null;
        if (items == null || items.isEmpty()) {
            String found = items != null
                    ? "an empty list"
                    : value instanceof Map ? "an object" : Refusal.quoted(String.valueOf(value));
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "The value of " + name + " must be made of numbers, but holds " + found + ".");
        } else if (depth == Shape.MOST_AXES) {
            throw Shape.tooManyAxes();
        }
        Shape element = flatten(name, items.get(0), depth + 1, numbers);
        if (element.size() * items.size() > limits.tensorElements()) {
            throw tooLarge(name, limits.tensorElements());
        }
        for (Object item : items.subList(1, items.size())) {
            Shape next = flatten(name, item, depth + 1, numbers);
            if (!next.equals(element)) {
                throw ragged(name, element, next);
            }
        }
        return element.withNewAxis(0, items.size());
    }

    /** What would be a syntax error in a program is an invalid input here. */
    private <T> T fromText(String field, String text, Function<Tokens, T> reader) {
        try {
            return reader.apply(new Tokens(new Source(field, text), limits.nesting()));
        } catch (Refusal refusal) {
            throw refusal.code().equals(Refusal.SYNTAX_ERROR)
                    ? new Refusal(Refusal.INVALID_INPUT, refusal.detail(), refusal.marks(), refusal.fix(), List.of())
                    : refusal;
        }
    }

    private Given whole(Tokens tokens, String name) {
        tokens.skipLineBreaks();
        Given value = next(tokens, name);
        tokens.skipLineBreaks();
        if (!tokens.at(Kind.END)) {
            throw tokens.unexpected("nothing more after the value of " + name);
        }
        return value;
    }

    private Given next(Tokens tokens, String name) {
        if (tokens.peek().isName("Parameter") && tokens.after(tokens.peek()).isName("containing")) {
            tokens.skipLine();
            tokens.skipLineBreaks();
        }
        Token first = tokens.peek();
        Given value = read(tokens, name);
        refuseSecondNumber(tokens, first, name);
        return value;
    }

    private Given read(Tokens tokens, String name) {
        return new ValueReader(tokens, name, false, limits.tensorElements()).read();
    }

    /** {@code x=3,5} and {@code x=3 5} are no single value. */
    static void refuseSecondNumber(Tokens tokens, Token first, String name) {
        Token second = tokens.at(Kind.COMMA) ? tokens.after(tokens.peek()) : tokens.peek();
        if (!second.is(Kind.NUMBER)) {
            return;
        }
        if (tokens.at(Kind.COMMA) && !second.spaced() && tokens.last().is(Kind.NUMBER)) {
            throw ValueReader.decimalComma(tokens.source(), first.through(second));
        }
        throw tokens.source()
                .refusal(
                        Refusal.INVALID_INPUT,
                        second,
                        "A second number follows the value of " + name + ". Put several values in brackets, as in "
                                + name + " = [1, 2].");
    }

    private Table entries(Tokens tokens, Table table) {
        tokens.skipLineBreaks();
        Token brace = tokens.at(Kind.OPEN_CURLY) ? tokens.take() : null;
        while (!skipSeparators(tokens)) {
            if (!tokens.at(Kind.NAME) && !tokens.at(Kind.STRING) && !tokens.at(Kind.OPEN)) {
                throw tokens.unexpected(
                        table.values.isEmpty()
                                ? "a name and its value, as in x=3"
                                : "a comma and the next name (a value is a number, a fraction or a list in [ ])");
            }
            assignment(tokens, table);
        }
        if (brace != null) {
            tokens.close(brace, Kind.CLOSE_CURLY);
            skipSeparators(tokens);
        }
        if (!tokens.at(Kind.END)) {
            throw tokens.unexpected("the end of the inputs");
        }
        return table;
    }

    /** {@code x = 3}, {@code x, y = 3, 4} or {@code (x, y) = (3, 4)}. */
    private void assignment(Tokens tokens, Table table) {
        Token point = tokens.at(Kind.OPEN) ? tokens.take() : null;
        List<Token> names = new ArrayList<>(1);
        do {
            if (!tokens.at(Kind.NAME) && !tokens.at(Kind.STRING)) {
                throw tokens.unexpected("a name and its value, as in x=3");
            }
            names.add(tokens.take());
        } while (tokens.skip(Kind.COMMA));
        if (point != null) {
            tokens.close(point, Kind.CLOSE);
        }
        if (!tokens.skip(Kind.COLON) && !tokens.at(Kind.ASSIGN)) {
            throw tokens.unexpected("'=' and a value after "
                    + Refusal.quoted(names.get(names.size() - 1).text()));
        }
        tokens.skip(Kind.ASSIGN);
        tokens.skipLineBreaks();
        Token open = names.size() > 1 && tokens.at(Kind.OPEN) ? tokens.take() : null;
        for (int i = 0; i < names.size(); i++) {
            Token name = names.get(i);
            if (i > 0 && !tokens.skip(Kind.COMMA)) {
                throw tokens.unexpected(
                        names.size() + " values for these " + names.size() + " names, separated by commas");
            }
            try {
                table.add(
                        name.text(),
                        tokens.at(Kind.STRING)
                                ? value(name.text(), tokens.take().text())
                                : i < names.size() - 1 ? read(tokens, name.text()) : next(tokens, name.text()));
            } catch (Refusal refusal) {
                throw tokens.source().located(refusal, name);
            }
        }
        if (open != null) {
            tokens.close(open, Kind.CLOSE);
        }
    }

    /** Returns whether the entries end here. */
    private static boolean skipSeparators(Tokens tokens) {
        while (tokens.at(Kind.COMMA)
                || tokens.at(Kind.SEMICOLON)
                || tokens.at(Kind.NEWLINE)
                || (tokens.peek().isName("and") && tokens.after(tokens.peek()).is(Kind.NAME))) {
            tokens.take();
        }
        return tokens.at(Kind.END) || tokens.at(Kind.CLOSE_CURLY);
    }

    static Refusal tooLarge(String name, int mostElements) {
        return new Refusal(
                Refusal.LIMIT_EXCEEDED,
                "The value of " + name + " has more than " + mostElements
                        + " elements, the most that a tensor may have.");
    }

    static Refusal ragged(String name, Shape first, Shape other) {
        return new Refusal(
                Refusal.INVALID_INPUT,
                "The rows of " + name + " differ: the first has shape " + first + ", and another " + other + ".");
    }

    /** The inputs read so far. */
    private final class Table {
        final Map<String, Given> values = new LinkedHashMap<>();
        private final Set<String> keys = new HashSet<>();

        void add(String name, Given value) {
            if (!Names.isName(name)) {
                throw new Refusal(
                        Refusal.INVALID_INPUT,
                        Refusal.quoted(name) + " cannot name an input. A name starts with a letter, and has at most "
                                + Names.LONGEST + " letters, digits and underscores.");
            } else if (!keys.add(Names.key(name))) {
                throw new Refusal(Refusal.INVALID_INPUT, "The input " + name + " is given twice.");
            } else if (keys.size() > 2 * limits.operations()) {
                throw new Refusal(
                        Refusal.LIMIT_EXCEEDED, "There may be at most " + 2 * limits.operations() + " inputs.");
            }
            values.put(name, value);
        }
    }
}
