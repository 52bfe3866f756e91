package org.stepgrad.engine.exercise;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.NumberFormatter;

/** An exercise's inputs: fixed values, and ranges to draw from. */
final class InputRanges {
    private static final List<String> FIELDS = List.of("min", "max", "step", "shape");
    private static final BigDecimal MOST_STEPS = BigDecimal.valueOf(1_000_000_000);

    /** The values {@code min + k · step} for k below {@code count}. They are decimal, so three steps of 0.1 make 0.3. */
    private record Range(BigDecimal min, BigDecimal step, int count, Shape shape) {
        double at(long steps) {
            return min.add(step.multiply(BigDecimal.valueOf(steps))).doubleValue();
        }

        double anywhere(Random random) {
            return min.doubleValue() + step.doubleValue() * random.nextDouble() * (count - 1);
        }
    }

    private final Inputs reader;
    // Drawn in the order of their names, since a JSON store may reorder an object's fields.
    private final Map<String, Range> ranges = new TreeMap<>();
    private final Map<String, Given> samples;

    InputRanges(@Nullable Object inputs, Limits limits) {
        reader = new Inputs(limits);
        if (inputs instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> values = new LinkedHashMap<>();
            map.forEach((key, value) -> values.put(
                    key,
                    value instanceof Map<?, ?> fields ? add(String.valueOf(key).strip(), fields) : value));
            samples = reader.read(values);
        } else {
            samples = reader.read(inputs);
        }
    }

    private Given add(String name, Map<?, ?> fields) {
        for (Object field : fields.keySet()) {
            if (!FIELDS.contains(String.valueOf(field))) {
                throw invalid(
                        name,
                        "has no field " + Refusal.quoted(String.valueOf(field))
                                + ". Its fields are min, max, step and shape");
            }
        }
        BigDecimal min = number(name, "min", fields.get("min"));
        BigDecimal max = number(name, "max", fields.get("max"));
        BigDecimal step = number(name, "step", fields.get("step"));
        if (min.compareTo(max) > 0) {
            throw invalid(name, "has a min above its max");
        } else if (step.signum() <= 0) {
            throw invalid(name, "needs a step above 0");
        }
        // Twelve digits, so that three steps of 1/3 reach 1.
        BigDecimal steps = max.subtract(min).divide(step, new MathContext(12));
        if (steps.compareTo(MOST_STEPS) > 0) {
            throw invalid(name, "has more than a billion values. Use a larger step");
        }
        Range range = new Range(min, step, steps.intValue() + 1, shape(name, fields.get("shape")));
        ranges.put(name, range);
        return new Given(range.shape(), () -> NdArray.filled(range.shape(), range.at(0)));
    }

    private BigDecimal number(String name, String field, @Nullable Object written) {
        if (written == null || (written instanceof String text && text.isBlank())) {
            throw invalid(name, "needs a " + field + ", as in {\"min\": -3, \"max\": 3, \"step\": 0.5}");
        }
        Given given = reader.value(name + "." + field, written);
        if (!given.shape().isScalar() || !given.value().isFinite()) {
            throw invalid(name, "needs one finite number as its " + field);
        }
        return new BigDecimal(NumberFormatter.EXACT.text(given.value().get(0)));
    }

    private Shape shape(String name, @Nullable Object written) {
        if (written == null || (written instanceof List<?> list && list.isEmpty())) {
            return Shape.SCALAR;
        }
        NdArray lengths = reader.value(name + ".shape", written).value();
        if (lengths.rank() > 1 || lengths.any(length -> length < 1 || length != Math.rint(length))) {
            throw invalid(name, "needs a shape of whole numbers from 1 up, such as [2, 3]");
        }
        return Shape.of(Arrays.stream(lengths.elements())
                .mapToInt(length -> (int) length)
                .toArray());
    }

    private static Refusal invalid(String name, String problem) {
        return new Refusal(Refusal.INVALID_INPUT, "The range of " + Refusal.quoted(name) + " " + problem + ".");
    }

    /** A value of the right shape for every input, which is all that compiling needs. */
    Map<String, Given> samples() {
        return samples;
    }

    boolean isFixed() {
        return ranges.isEmpty();
    }

    boolean isDrawn(String name) {
        return ranges.containsKey(name);
    }

    /**
     * One value for every input.
     *
     * @param offGrid the inputs that may fall between their steps
     */
    Map<String, NdArray> draw(Random random, Predicate<String> offGrid) {
        Map<String, NdArray> values = new LinkedHashMap<>();
        samples.forEach((name, sample) -> values.put(name, sample.value()));
        ranges.forEach((name, range) -> {
            boolean between = offGrid.test(name);
            double[] elements = range.shape().newElements();
            Arrays.setAll(elements, i -> between ? range.anywhere(random) : range.at(random.nextInt(range.count())));
            values.put(name, new NdArray(range.shape(), elements));
        });
        return values;
    }

    /** A draw in which all the elements of a tensor are equal. */
    Map<String, NdArray> drawFlat(Random random) {
        Map<String, NdArray> values = draw(random, name -> false);
        values.replaceAll((name, value) -> isDrawn(name) ? NdArray.filled(value.shape(), value.get(0)) : value);
        return values;
    }

    /** A draw with one of its elements drawn again. */
    Map<String, NdArray> changed(Map<String, NdArray> draw, Random random) {
        String name = List.copyOf(ranges.keySet()).get(random.nextInt(ranges.size()));
        Range range = Objects.requireNonNull(ranges.get(name));
        double[] elements = Objects.requireNonNull(draw.get(name)).elements().clone();
        elements[random.nextInt(elements.length)] = range.at(random.nextInt(range.count()));
        Map<String, NdArray> values = new LinkedHashMap<>(draw);
        values.put(name, new NdArray(range.shape(), elements));
        return values;
    }

    /** The inputs of an earlier draw. Fixed ones may be left out. */
    Map<String, NdArray> given(Object inputs) {
        Map<String, Given> given = reader.read(inputs instanceof Map<?, ?> map ? readable(map) : inputs);
        Map<String, NdArray> values = new LinkedHashMap<>();
        samples.forEach((name, sample) -> {
            Given value = given.getOrDefault(name, isDrawn(name) ? null : sample);
            if (value == null) {
                throw new Refusal(Refusal.INVALID_INPUT, "The given inputs have no value for " + name + ".");
            } else if (!value.shape().equals(sample.shape())) {
                throw new Refusal(
                        Refusal.SHAPE_MISMATCH,
                        "The given " + name + " has shape " + value.shape() + ", but the exercise has " + sample.shape()
                                + ".");
            }
            values.put(name, value.value());
        });
        for (String name : given.keySet()) {
            if (!values.containsKey(name)) {
                throw new Refusal(Refusal.UNKNOWN_NAME, "The exercise has no input " + name + ".");
            }
        }
        return values;
    }

    private static Map<Object, @Nullable Object> readable(Map<?, ?> inputs) {
        Map<Object, @Nullable Object> values = new LinkedHashMap<>();
        inputs.forEach(
                (name, value) -> values.put(name, value instanceof Tensor tensor ? new Given(copy(tensor)) : value));
        return values;
    }

    private static NdArray copy(Tensor tensor) {
        return new NdArray(
                Shape.of(IntStream.range(0, tensor.rank()).map(tensor::length).toArray()),
                IntStream.range(0, tensor.size()).mapToDouble(tensor::get).toArray());
    }
}
