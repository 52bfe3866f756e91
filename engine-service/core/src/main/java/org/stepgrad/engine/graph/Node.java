package org.stepgrad.engine.graph;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.formula.Comparison;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.operation.Definition;
import org.stepgrad.engine.operation.Operation;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Span;

/** One quantity of a graph: an input, a constant or an operation's result. Only {@link GraphBuilder} changes it. */
public final class Node {
    private static final Set<String> COMPARISONS =
            Arrays.stream(Comparison.values()).map(Comparison::id).collect(Collectors.toSet());

    private final Quantity.Role role;
    private final boolean mask;
    private final Shape shape;
    private final @Nullable Given given;
    private final @Nullable Definition definition;
    private final @Nullable Span span;

    @Nullable
    Operation operation;

    List<Node> operands;
    // Until the graph is finished: the name or spelling that the user gave, if any.
    String id;
    int index = -1;
    int uses;
    // A first identity hash is a call into the JVM, which costs more than making the node.
    private final int hash = ThreadLocalRandom.current().nextInt();

    Node(Quantity.Role role, String id, Given given) {
        this.role = role;
        this.mask = false;
        this.id = id;
        this.shape = given.shape();
        this.given = given;
        this.definition = null;
        this.operands = List.of();
        this.span = null;
    }

    Node(Definition definition, Operation operation, List<Node> operands, @Nullable Span span) {
        this.role = Quantity.Role.INTERMEDIATE;
        this.mask = yieldsMask(definition.name(), operands);
        this.id = "";
        this.shape = operation.shape();
        this.given = null;
        this.definition = definition;
        this.operation = operation;
        this.operands = operands;
        this.span = span;
    }

    private static boolean yieldsMask(String operation, List<Node> operands) {
        return switch (operation) {
            case "identity", "index", "transpose", "reshape", "flatten" -> operands.get(0).mask;
            case "multiply" -> operands.get(0).mask && operands.get(1).mask;
            default -> COMPARISONS.contains(operation);
        };
    }

    /** The name that views show. */
    public String id() {
        return id;
    }

    /** The position in {@link Graph#nodes()}. */
    public int index() {
        return index;
    }

    public Quantity.Role role() {
        return role;
    }

    public Shape shape() {
        return shape;
    }

    /** Whether NumPy would hold it as booleans. */
    public boolean isMask() {
        return mask;
    }

    public boolean isComputed() {
        return operation != null;
    }

    /** Whether it is the result of the operation that the catalog lists under a name. */
    public boolean is(String operationName) {
        return definition != null && definition.is(operationName);
    }

    /** The value that an input or a constant was given. */
    public NdArray given() {
        return Objects.requireNonNull(given).value();
    }

    public Definition definition() {
        return Objects.requireNonNull(definition);
    }

    public Operation operation() {
        return Objects.requireNonNull(operation);
    }

    /** One node for each operand occurrence, in written order. */
    public List<Node> operands() {
        return operands;
    }

    public @Nullable Span span() {
        return span;
    }

    /** The term by which an operation refers to this node as one of its operands. */
    public Term asOperand(int occurrence) {
        // Rules fold a literal exponent, but π − 1 is better left as it is.
        boolean number = role == Quantity.Role.CONSTANT && shape.isScalar() && !id.equals("pi");
        return new Term.Operand(occurrence, shape, number ? given().get(0) : null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** Points a refusal of this node's values at its place in the program. */
    Refusal located(Refusal refusal) {
        return span == null
                ? refusal
                : new Refusal(
                        refusal.code(),
                        refusal.detail(),
                        List.of(new Refusal.Mark(
                                "expression", span.line(), span.column(), span.endLine(), span.endColumn(), "")),
                        null,
                        List.of());
    }
}
