package org.stepgrad.engine.operation;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.tensor.Shape;

/** One entry of the catalog. The parser, the suggestions, the reference and the gradient tests all read it. */
public final class Definition {
    /**
     * One parameter of the call.
     *
     * @param defaultValue as Python writes it; null if the argument is required
     */
    public record Parameter(String name, @Nullable String defaultValue) {}

    private final String name;
    private final String title;
    private final List<Parameter> parameters;
    private final Function<Arguments, Operation> binder;
    private String usage;
    private List<String> spellings;
    private String convention = "";
    private String domain = "";
    private String example = "";
    private String exampleInputs = "";
    private boolean broadcasts;
    private @Nullable Function<List<Term>, Operation> byShapes;
    private @Nullable Operation onNumbers;

    /** Declares an operation by its Python signature, such as {@code sum(x, axis=None)}. */
    Definition(String signature, String title, Function<Arguments, Operation> binder) {
        this.name = signature.substring(0, signature.indexOf('('));
        this.title = title;
        this.usage = signature;
        this.spellings = List.of(name);
        this.binder = binder;
        this.parameters = parameters(signature);
    }

    /** Declares an operation that takes only tensors, and whose formulas depend on nothing but their shapes. */
    static Definition ofTensors(String signature, String title, Function<List<Term>, Operation> operation) {
        List<Parameter> parameters = parameters(signature);
        Definition definition = new Definition(signature, title, call -> {
            Term[] operands = new Term[parameters.size()];
            Arrays.setAll(operands, i -> call.tensor(parameters.get(i).name()));
            return operation.apply(List.of(operands));
        });
        definition.byShapes = operation;
        return definition;
    }

    private static List<Parameter> parameters(String signature) {
        return Arrays.stream(signature
                        .substring(signature.indexOf('(') + 1, signature.length() - 1)
                        .split(", ", -1))
                .map(parameter -> parameter.split("=", -1))
                .map(parts -> new Parameter(parts[0], parts.length > 1 ? parts[1] : null))
                .toList();
    }

    /** Other names that libraries and courses give it. */
    Definition alsoCalled(String... aliases) {
        spellings = Stream.concat(spellings.stream(), Arrays.stream(aliases)).toList();
        return this;
    }

    /** How it is usually typed, where that is not a call. */
    Definition typed(String syntax) {
        usage = syntax;
        return this;
    }

    /** As {@link #typed}, for an operation that has no call at all. */
    Definition typedOnly(String syntax) {
        spellings = List.of();
        return typed(syntax);
    }

    Definition withConvention(String sentence) {
        convention = sentence;
        return this;
    }

    /** Why it can give a NaN or an infinity, other than by overflow. */
    Definition withDomain(String reason) {
        domain = reason;
        return this;
    }

    Definition broadcasting() {
        broadcasts = true;
        return this;
    }

    /** A program whose last step is this operation, at a point where it is smooth. */
    Definition withExample(String expression, String inputs) {
        example = expression;
        exampleInputs = inputs;
        return this;
    }

    /** Checks the arguments' shapes and builds the formulas. */
    public Operation bind(Arguments arguments) {
        return binder.apply(arguments);
    }

    /** The one operation that serves every call on single numbers, or null if each call needs its own. */
    public @Nullable Operation onNumbers() {
        // Threads that race here make equal operations.
        Operation known = onNumbers;
        if (known == null && byShapes != null) {
            known = byShapes.apply(IntStream.range(0, parameters.size())
                    .<Term>mapToObj(occurrence -> new Term.Operand(occurrence, Shape.SCALAR, null))
                    .toList());
            onNumbers = known;
        }
        return known;
    }

    public String name() {
        return name;
    }

    /** The heading of its steps. */
    public String title() {
        return title;
    }

    public String usage() {
        return usage;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    /** Every name that it can be called by. */
    public List<String> spellings() {
        return spellings;
    }

    public String convention() {
        return convention;
    }

    public String domain() {
        return domain;
    }

    public boolean broadcasts() {
        return broadcasts;
    }

    public String example() {
        return example;
    }

    public String exampleInputs() {
        return exampleInputs;
    }

    /** Whether this is the operation that the catalog lists under a name. */
    public boolean is(String other) {
        return name.equals(other);
    }
}
