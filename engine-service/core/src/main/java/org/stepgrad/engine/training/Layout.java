package org.stepgrad.engine.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.explain.Formulas;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.training.Snapshot;

/** What all the frames of one program have in common, worked out once. */
final class Layout {
    // JSON of a quantity with both its statistics, and of an operation or a formula node, less their names.
    private static final int QUANTITY_BYTES = 600;
    private static final int NODE_BYTES = 70;
    // An index with lookups has spellings of its own.
    private static final int OWN_OPERATOR_BYTES = 2_500;

    private final Program program;
    private final List<Node> nodes;
    private final Map<Node, String> renamed = new HashMap<>();
    private final List<Snapshot.Operation> operations;
    private final @Nullable DenseChain chain;
    private final @Nullable Plane plane;

    Layout(Program program, boolean raw) {
        this.program = program;
        this.nodes = program.reachable();
        // A short list goes by its spelling, which would give its values away.
        Set<String> taken = nodes.stream().map(Node::id).collect(Collectors.toCollection(HashSet::new));
        int number = 0;
        for (Node node : nodes) {
            if (node.role() == Quantity.Role.CONSTANT && !node.shape().isScalar()) {
                do {
                    number++;
                } while (!node.id().equals("const" + number) && !taken.add("const" + number));
                renamed.put(node, "const" + number);
            }
        }
        this.operations =
                program.graph().operations().stream().map(this::describe).toList();
        this.chain = DenseChain.of(program);
        this.plane = raw ? Plane.of(program) : null;
    }

    private Snapshot.Operation describe(Node node) {
        List<String> operands = node.operands().stream().map(this::id).toList();
        // A forward formula has no named part, so nothing is evaluated in this frame.
        Formulas formulas = new Formulas(operands, node.id(), new Frame(new NdArray[0], null, null), name -> false);
        return new Snapshot.Operation(
                node.definition().title(),
                node.id(),
                operands,
                formulas.of(node.operation().forward()));
    }

    /** An upper estimate of one frame's JSON without its raw arrays. */
    static long bytes(Program program) {
        long bytes = program.graph().operations().stream()
                .mapToLong(node -> bytes(node.operation().forward()))
                .sum();
        for (Node node : program.reachable()) {
            // A name stands in its quantity, its operation and its layer, and twice wherever it is read.
            bytes += QUANTITY_BYTES
                    + node.id().getBytes(UTF_8).length
                            * (4L + 2L * program.users(node).size());
        }
        return bytes;
    }

    private static long bytes(Term term) {
        if (!(term instanceof Term.Application application)) {
            return NODE_BYTES;
        }
        return NODE_BYTES
                + (application.operator().id().endsWith("]") ? OWN_OPERATOR_BYTES : 0)
                + 2L * application.attributes().toString().length()
                + application.arguments().stream().mapToLong(Layout::bytes).sum();
    }

    String id(Node node) {
        return renamed.getOrDefault(node, node.id());
    }

    Program program() {
        return program;
    }

    List<Node> nodes() {
        return nodes;
    }

    List<Snapshot.Operation> operations() {
        return operations;
    }

    @Nullable
    DenseChain chain() {
        return chain;
    }

    @Nullable
    Plane plane() {
        return plane;
    }
}
