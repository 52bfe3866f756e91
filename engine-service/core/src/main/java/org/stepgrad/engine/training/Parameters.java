package org.stepgrad.engine.training;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/** A request's parameters: values that were given, and values to be drawn. */
final class Parameters {
    private static final List<String> FIELDS = List.of("shape", "init", "scale");

    private record Draw(Initializer initializer, double scale) {}

    private final Map<String, Draw> draws = new HashMap<>();
    private final Map<String, Given> declared;

    Parameters(Object written, Limits limits) {
        Object given = written;
        if (written instanceof Map<?, ?> map) {
            Map<String, Object> resolved = new LinkedHashMap<>();
            map.forEach((key, value) -> {
                String name = String.valueOf(key);
                resolved.put(name, value instanceof Map<?, ?> fields ? declare(name.strip(), fields, limits) : value);
            });
            given = resolved;
        } else if (!(written instanceof String)) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "The parameters must be an object such as {\"w\": 0.5, \"W\": {\"shape\": [4, 8]}}.");
        }
        this.declared = new Inputs(limits).read(given);
        if (declared.isEmpty()) {
            throw new Refusal(Refusal.INVALID_INPUT, "There is nothing to train. Name at least one parameter.");
        }
    }

    private Given declare(String name, Map<?, ?> written, Limits limits) {
        Fields fields = new Fields(name, written, FIELDS, "Data goes under \"inputs\".");
        List<?> lengths = fields.list("shape");
        if (lengths == null || !lengths.stream().allMatch(Parameters::isLength)) {
            throw fields.misfit("shape", "a list of whole numbers from 1 up, such as [4, 8]");
        }
        Shape shape = Shape.of(lengths.stream()
                .mapToInt(length -> (int) ((Number) length).doubleValue())
                .toArray());
        if (shape.size() > limits.tensorElements()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    Refusal.quoted(name) + " has more than " + limits.tensorElements()
                            + " elements, the most that a tensor may have.");
        }
        Number scale = fields.get("scale", Number.class, "a number");
        draws.put(
                name,
                new Draw(
                        Initializer.of(fields.get("init", String.class, "a name"), shape),
                        scale == null ? 1 : scale.doubleValue()));
        return Program.placeholder(shape);
    }

    private static boolean isLength(@Nullable Object length) {
        return length instanceof Number number && number.doubleValue() >= 1 && number.doubleValue() % 1 == 0;
    }

    /** Each parameter with its shape, to compile the program with. */
    Map<String, Given> declared() {
        return declared;
    }

    /** The value before the first update. The program tells which way round a matrix is used. */
    NdArray initial(Node parameter, Program program, long seed) {
        Draw draw = draws.get(parameter.id());
        return draw == null
                ? parameter.given()
                : draw.initializer.draw(
                        parameter.id(), parameter.shape(), program.hasUnitsInRows(parameter), draw.scale, seed);
    }
}
