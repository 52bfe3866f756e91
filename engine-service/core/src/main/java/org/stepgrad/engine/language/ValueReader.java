package org.stepgrad.engine.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/**
 * Reads one value: a number, or a tensor as Python, MATLAB, NumPy or PyTorch write it. Text that is no value at all is
 * a syntax error, which tells a program's parser to read it as an expression.
 */
final class ValueReader {
    private static final Set<String> WRAPPERS = Set.of(
            "array",
            "asarray",
            "tensor",
            "Tensor",
            "FloatTensor",
            "DoubleTensor",
            "LongTensor",
            "matrix",
            "float64",
            "float32",
            "int64",
            "Parameter",
            "Value");
    private static final Pattern ASKS_FOR_GRADIENT = Pattern.compile("\\([\\w\\s,.=()]{0,80}requires_grad *= *True");
    // NumPy breaks a long vector near column 75, and never sooner than this.
    private static final int SHORTEST_WRAPPED_LINE = 50;

    private final Tokens tokens;
    private final Source source;
    private final NumberReader number;
    private final String name;
    private final boolean inProgram;
    private final int mostElements;
    private final DoubleStream.Builder numbers = DoubleStream.builder();
    private int count;
    private int depth;

    /**
     * A reader for one value.
     *
     * @param inProgram whether the text might be an expression, so that only plain literals count
     */
    ValueReader(Tokens tokens, String name, boolean inProgram, int mostElements) {
        this.tokens = tokens;
        this.source = tokens.source();
        this.number = new NumberReader(tokens, name, inProgram);
        this.name = name;
        this.inProgram = inProgram;
        this.mostElements = mostElements;
    }

    /** Whether a value may start here. It spares a program's parser most failed attempts. */
    static boolean mayStart(Token token) {
        return token.is(Kind.NUMBER)
                || token.is(Kind.MINUS)
                || token.is(Kind.OPEN_SQUARE)
                || (token.is(Kind.NAME)
                        && (WRAPPERS.contains(token.text())
                                || Library.isRoot(token.text())
                                || token.text().startsWith("rand")));
    }

    Given read() {
        Token first = tokens.peek();
        try {
            if (first.is(Kind.NAME)) {
                Tokens.Bookmark start = tokens.bookmark();
                String function = tokens.takeDottedName().text();
                if (tokens.at(Kind.OPEN) && Generators.has(function, inProgram && !asksForGradient())) {
                    return Generators.read(function, name, tokens, mostElements);
                }
                tokens.returnTo(start);
            }
            Shape shape = value();
            NdArray value = new NdArray(shape, numbers.build().toArray());
            return new Given(
                    !inProgram && shape.rank() <= 2 && skipTranspose() && shape.rank() == 2
                            ? value.transposed()
                            : value);
        } catch (Refusal refusal) {
            throw source.located(refusal, first.through(tokens.last()));
        }
    }

    /** Whether the call that starts here has {@code requires_grad=True}, which makes even zeros an input. */
    private boolean asksForGradient() {
        String text = source.text();
        int start = tokens.peek().start();
        return ASKS_FOR_GRADIENT.matcher(text).region(start, text.length()).lookingAt();
    }

    /** Courses write a column as {@code [1, 2]ᵀ}. */
    private boolean skipTranspose() {
        if ((tokens.at(Kind.CARET) || tokens.at(Kind.DOT))
                && tokens.after(tokens.peek()).isName("T")) {
            tokens.take();
            return tokens.skip(Kind.NAME);
        }
        return tokens.skip(Kind.TRANSPOSE);
    }

    private Shape value() {
        if (tokens.at(Kind.OPEN_SQUARE) || (!inProgram && tokens.at(Kind.OPEN))) {
            return list();
        } else if (tokens.at(Kind.ELLIPSIS) && !inProgram) {
            throw source.refusal(
                    Refusal.INVALID_INPUT,
                    tokens.peek(),
                    "The printout of " + name + " leaves values out. Print all of them, for example with .tolist().");
        } else if (tokens.at(Kind.NAME)) {
            Tokens.Bookmark start = tokens.bookmark();
            if (WRAPPERS.contains(tokens.takeDottedName().text()) && tokens.at(Kind.OPEN)) {
                return wrapped();
            }
            tokens.returnTo(start);
        }
        if (++count > mostElements) {
            throw Inputs.tooLarge(name, mostElements);
        }
        numbers.add(number.read());
        return Shape.SCALAR;
    }

    /** {@code tensor(…, requires_grad=True)}: the keywords say nothing about the numbers. */
    private Shape wrapped() {
        Token open = tokens.take();
        Shape shape = value();
        while (tokens.skip(Kind.COMMA)
                && tokens.at(Kind.NAME)
                && tokens.after(tokens.peek()).is(Kind.ASSIGN)) {
            while (!tokens.at(Kind.COMMA) && !tokens.at(Kind.CLOSE) && !tokens.at(Kind.END)) {
                tokens.take();
            }
        }
        tokens.close(open, Kind.CLOSE);
        return shape;
    }

    private Shape list() {
        Token open = tokens.take();
        Kind closer = open.is(Kind.OPEN) ? Kind.CLOSE : Kind.CLOSE_SQUARE;
        if (++depth > Shape.MOST_AXES) {
            throw Shape.tooManyAxes();
        }
        Shape element = value();
        List<Integer> rows = new ArrayList<>(List.of(1));
        boolean semicolons = false;
        boolean spaces = false;
        int firstLine = 0;
        Placed comma = null;
        while (!tokens.at(closer) && !tokens.at(Kind.END)) {
            Token before = tokens.last();
            boolean newRow = depth == 1 && element.isScalar() && tokens.afterLineBreak();
            if (tokens.skip(Kind.SEMICOLON)) {
                semicolons = true;
                newRow = true;
            } else if (tokens.skip(Kind.COMMA)) {
                comma = before.is(Kind.NUMBER)
                                && !tokens.last().spaced()
                                && tokens.at(Kind.NUMBER)
                                && !tokens.peek().spaced()
                        ? before.through(tokens.peek())
                        : comma;
            } else if (followsAfterSpace(element)) {
                spaces |= !newRow && element.isScalar();
            } else {
                break;
            }
            if (tokens.at(closer)) {
                break;
            }
            if (newRow) {
                firstLine = rows.size() == 1 ? before.end() - open.start() : firstLine;
                rows.add(0);
            }
            Token start = tokens.peek();
            Shape next = value();
            if (!next.equals(element)) {
                throw source.located(Inputs.ragged(name, element, next), start.through(tokens.last()));
            }
            rows.set(rows.size() - 1, rows.get(rows.size() - 1) + 1);
        }
        Placed whole = open.through(tokens.close(open, closer));
        depth--;
        if (spaces && comma != null) {
            throw decimalComma(source, comma);
        }
        if (open.is(Kind.OPEN) && rows.equals(List.of(1))) {
            return element;
        }
        return arranged(rows, element, semicolons || firstLine < SHORTEST_WRAPPED_LINE, whole);
    }

    /** In {@code [1 -2]} the minus starts a new element, and in {@code [1 - 2]} it does not. */
    private boolean followsAfterSpace(Shape element) {
        Token next = tokens.peek();
        boolean sign = next.is(Kind.MINUS) || next.is(Kind.PLUS);
        return !element.isScalar()
                ? next.is(Kind.OPEN_SQUARE) || next.is(Kind.ELLIPSIS)
                : next.spaced()
                        && (next.is(Kind.NUMBER)
                                || next.is(Kind.NAME)
                                || next.is(Kind.ELLIPSIS)
                                || (sign && !tokens.after(next).spaced()));
    }

    private Shape arranged(List<Integer> rows, Shape element, boolean rowsAreMeant, Placed whole) {
        int width = rows.get(0);
        Optional<Integer> other =
                rows.stream().filter(length -> length != width).findFirst();
        if (rows.size() == 1 || (!rowsAreMeant && other.isPresent())) {
            return Shape.of(rows.stream().mapToInt(Integer::intValue).sum()).followedBy(element);
        } else if (other.isPresent()) {
            throw Inputs.ragged(name, Shape.of(width), Shape.of(other.get()));
        } else if (!rowsAreMeant) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    whole,
                    "The lines of " + name
                            + " could be the rows of a matrix, or one long vector. End each row with ';', or put commas between all the values.");
        }
        return (width == 1 && !element.isScalar() ? Shape.of(rows.size()) : Shape.of(rows.size(), width))
                .followedBy(element);
    }

    static Refusal decimalComma(Source source, Placed place) {
        String text = source.text(place);
        return source.refusal(
                Refusal.AMBIGUOUS,
                place,
                source.quoted(place) + " has two readings: the number " + Refusal.quoted(text.replace(',', '.'))
                        + ", or the values " + Refusal.quoted("[" + text.replace(",", ", ") + "]")
                        + ". Write decimals with a point and no thousands separator, and lists in [ ].",
                text.replace(',', '.'));
    }
}
