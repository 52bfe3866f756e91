package org.stepgrad.engine.language;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.stepgrad.engine.language.Token.Kind;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/** Values for a problem that comes with no numbers: {@code zeros(3)}, {@code rand(3, 2)} and their like. */
final class Generators {
    private Generators() {}

    /** In a program, {@code zeros} and {@code ones} are operations. */
    static boolean has(String function, boolean inProgram) {
        return function.equals("rand")
                || function.equals("randn")
                || (!inProgram && (function.equals("zeros") || function.equals("ones") || function.equals("eye")));
    }

    /** Reads the arguments. The input's name seeds the numbers, unless {@code seed=} does. */
    static Given read(String function, String name, Tokens tokens, int mostElements) {
        Token open = tokens.take();
        List<Integer> lengths = new ArrayList<>();
        long seed = name.hashCode();
        Token inner = tokens.at(Kind.OPEN) || tokens.at(Kind.OPEN_SQUARE) ? tokens.take() : null;
        while (tokens.at(Kind.NUMBER)) {
            lengths.add(whole(tokens, 1));
            tokens.skip(Kind.COMMA);
        }
        if (inner != null) {
            tokens.close(inner, inner.is(Kind.OPEN) ? Kind.CLOSE : Kind.CLOSE_SQUARE);
            tokens.skip(Kind.COMMA);
        }
        while (tokens.at(Kind.NAME) && tokens.after(tokens.peek()).is(Kind.ASSIGN)) {
            boolean isSeed = tokens.take().isName("seed");
            tokens.take();
            if (isSeed) {
                seed = whole(tokens, 0);
            } else {
                tokens.takeDottedName();
            }
            tokens.skip(Kind.COMMA);
        }
        tokens.close(open, Kind.CLOSE);
        if (function.equals("eye")) {
            if (lengths.size() != 1) {
                throw new Refusal(Refusal.INVALID_INPUT, "eye takes one length, as in eye(3).");
            }
            lengths.add(lengths.get(0));
        }
        Shape shape = Shape.of(lengths);
        if (shape.size() > mostElements) {
            throw Inputs.tooLarge(name, mostElements);
        }
        // Random's sequence is fixed by its specification; the multiplier sets neighbouring seeds apart.
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        return new Given(shape, () -> generate(function, shape, random));
    }

    private static int whole(Tokens tokens, int least) {
        double value = tokens.at(Kind.NUMBER) ? Double.parseDouble(tokens.peek().text()) : Double.NaN;
        if (value != Math.rint(value) || value < least) {
            throw tokens.source()
                    .refusal(Refusal.INVALID_INPUT, tokens.peek(), "Expected a whole number from " + least + " up.");
        }
        tokens.take();
        return (int) value;
    }

    private static NdArray generate(String function, Shape shape, Random random) {
        double[] elements = shape.newElements();
        // Two decimals, so that a learner can redo the steps by hand.
        Arrays.setAll(elements, i -> switch (function) {
            case "rand" -> (1 + random.nextInt(99)) / 100.0;
            case "randn" -> Math.round(random.nextGaussian() * 100) / 100.0;
            case "eye" -> i % (shape.length(0) + 1) == 0 ? 1 : 0;
            case "ones" -> 1;
            default -> 0;
        });
        return new NdArray(shape, elements);
    }
}
