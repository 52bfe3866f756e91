package org.stepgrad.engine.loop;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.dataset.BuiltIn;
import org.stepgrad.engine.dataset.CsvDataset;
import org.stepgrad.engine.dataset.CsvSource;
import org.stepgrad.engine.dataset.Dataset;
import org.stepgrad.engine.graph.Evaluation;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.training.Initializer;
import org.stepgrad.engine.training.Program;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.training.Credit;

/**
 * Named inputs and parameters, and the programs that are evaluated at them.
 *
 * <pre>{@code
 * Model model = new Model(1).parameter("w", 2.0).input("y", 0.0);
 * Optimizer sgd = Optimizer.sgd(0.1);
 * Recorder recorder = Recorder.statistics();
 * for (int step = 0; step <= 5; step++) {
 *     Value loss = model.evaluate("mse(w, y)");
 *     loss.backward();
 *     recorder.capture(step, loss);
 *     sgd.step(model);
 * }
 * Training document = recorder.document();
 * }</pre>
 */
public final class Model {
    private static final int MOST_PROGRAMS = 16;

    /** A parameter's gradient, and the value whose backward pass left it. */
    record Gradient(NdArray array, Value source) {}

    private record Signature(String expression, List<String> names, List<Shape> shapes) {}

    private final long seed;
    private final Inputs reader = new Inputs(Limits.DEFAULT);
    private final Map<String, NdArray> values = new LinkedHashMap<>();
    private final Set<String> parameters = new HashSet<>();
    private final Map<String, Gradient> gradients = new LinkedHashMap<>();
    private final Map<Signature, Program> programs = new HashMap<>();
    private final Set<Credit> credits = new LinkedHashSet<>();

    /** An empty model. The seed decides every value that it draws. */
    public Model(long randomSeed) {
        this.seed = randomSeed;
    }

    /** Sets or replaces data: a number, an array of doubles of any depth, nested lists, or text such as {@code [1, 2]}. */
    public Model input(String name, Object value) {
        return put(name, value, false);
    }

    /** Sets or replaces a value that is trained, given as for {@link #input}. */
    public Model parameter(String name, Object value) {
        return put(name, value, true);
    }

    /**
     * Draws a parameter. A matrix is taken to be (inputs, outputs), as in {@code X @ W}.
     *
     * @param init {@code xavier}, {@code he}, {@code normal}, {@code uniform}, {@code zeros} or {@code ones}
     */
    public Model draw(String name, String init, int... shape) {
        Shape lengths = Shape.of(shape);
        if (Arrays.stream(shape).anyMatch(length -> length < 1) || lengths.size() > Limits.DEFAULT.tensorElements()) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "A parameter has from 1 to " + Limits.DEFAULT.tensorElements() + " elements, so " + lengths
                            + " is no shape for one.");
        }
        return put(name, new Given(Initializer.of(init, lengths).draw(name, lengths, false, 1, seed)), true);
    }

    /** Sets two inputs from {@code iris} or {@code digits}. Its credit goes into the reports of this model. */
    public Model dataset(String dataset, String features, String labels) {
        Dataset found = BuiltIn.named(dataset);
        if (found == null) {
            throw new Refusal(
                    Refusal.INVALID_INPUT, "The built-in datasets are " + String.join(" and ", BuiltIn.NAMES) + ".");
        }
        return load(found, features, labels);
    }

    /** Sets two inputs from the text of a table. The column to predict is named by its heading, or its number from 1. */
    public Model csv(String text, String labelColumn, String features, String labels) {
        CsvSource table = CsvSource.of(text).withLabel(labelColumn);
        return load(CsvDataset.read("table", table, Limits.DEFAULT.tensorElements()), features, labels);
    }

    private Model load(Dataset dataset, String features, String labels) {
        put(features, new Given(dataset.features()), false).put(labels, new Given(dataset.labels()), false);
        credits.add(dataset.credit());
        return this;
    }

    private Model put(String written, Object value, boolean trained) {
        Map.Entry<String, Given> read =
                reader.read(Map.of(written, value)).entrySet().iterator().next();
        String name = Names.key(read.getKey());
        if (values.containsKey(name) && parameters.contains(name) != trained) {
            throw new Refusal(Refusal.INVALID_INPUT, name + " cannot be both an input and a parameter.");
        }
        values.put(name, read.getValue().value());
        gradients.remove(name);
        if (trained) {
            parameters.add(name);
        }
        return this;
    }

    /** The present value of an input or a parameter. */
    public Tensor get(String name) {
        NdArray value = values.get(Names.key(name));
        if (value == null) {
            throw new Refusal(
                    Refusal.UNKNOWN_NAME, "The model has no input or parameter " + Refusal.quoted(name) + ".");
        }
        return value;
    }

    /** A parameter's gradient from the last backward pass that reached it, until an optimizer uses it. */
    public Optional<Tensor> gradient(String name) {
        return Optional.ofNullable(gradients.get(Names.key(name))).map(Gradient::array);
    }

    /** Runs a program forward at the present values. The result keeps those values, whatever happens to the model. */
    public Value evaluate(String expression) {
        Program program = compiled(expression);
        Evaluation evaluation = new Evaluation(program.graph());
        values.forEach((name, value) -> evaluation.set(program.input(name), value));
        evaluation.forward();
        return new Value(this, program, evaluation);
    }

    private Program compiled(String expression) {
        Signature signature = new Signature(
                expression,
                List.copyOf(values.keySet()),
                values.values().stream().map(NdArray::shape).toList());
        Program program = programs.get(signature);
        if (program != null) {
            return program;
        }
        Set<String> read = new HashSet<>();
        Map<String, Given> given = new LinkedHashMap<>();
        values.forEach((name, value) -> given.put(name, new Given(value.shape(), () -> {
            read.add(name);
            return value;
        })));
        program = Program.compile(expression, given, Set.copyOf(parameters), Limits.DEFAULT);
        // A program that took an axis or a length from a value holds for that value only.
        if (read.isEmpty()) {
            if (programs.size() == MOST_PROGRAMS) {
                programs.clear();
            }
            programs.put(signature, program);
        }
        return program;
    }

    /** The gradients that wait for an optimizer. */
    Map<String, Gradient> gradients() {
        return gradients;
    }

    /** Replaces a parameter by a function of its value. */
    void update(String name, UnaryOperator<NdArray> change) {
        values.put(name, change.apply(Objects.requireNonNull(values.get(name))));
    }

    boolean holds(String name, NdArray value) {
        return value.equals(values.get(name));
    }

    Set<Credit> credits() {
        return credits;
    }
}
