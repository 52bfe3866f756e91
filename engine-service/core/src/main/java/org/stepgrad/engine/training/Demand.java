package org.stepgrad.engine.training;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.spi.Refusal;

/**
 * What a run will take, estimated from shapes before anything is computed.
 *
 * @param work arithmetic operations
 * @param held numbers in memory at once
 * @param documentBytes the JSON of its frames
 */
record Demand(double work, long held, long documentBytes) {
    private static final int UPDATE_WORK = 10;
    private static final int STATISTICS_WORK = 10;
    private static final int BYTES_PER_NUMBER = 24;
    // About a fifth of a second, and ten megabytes.
    private static final Demand SMALL = new Demand(4e8, 500_000, 5 << 20);

    /** The estimate, unless it is past a limit. */
    static Demand of(
            List<Program> programs, @Nullable Minibatches batches, Schedule schedule, boolean raw, Limits limits) {
        TrainingLimits most = limits.training();
        Program program = programs.get(0);
        long parameters = program.parameters().stream()
                .mapToLong(node -> node.shape().size())
                .sum();
        long whole = batches == null
                ? 0
                : batches.inputs().values().stream()
                        .mapToLong(value -> value.shape().size())
                        .sum();
        long scratch = Math.max(
                program.graph().forwardCost().largest(), program.plan().cost().largest());
        long held = whole
                + 4 * parameters
                + 3 * scratch
                + programs.stream().mapToLong(Demand::held).sum();
        if (held > most.heldElements()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "This run would hold about " + held + " numbers at once, and the limit is " + most.heldElements()
                            + ". Use a smaller model, or a smaller batchSize.");
        }
        long frameBytes = Layout.bytes(program);
        long stepWork = program.work() + program.elements() + UPDATE_WORK * parameters;
        // A run stops between steps, so one step must be short.
        if (frameBytes > most.frameBytes() || stepWork > limits.work()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "One step of this program is too large to " + (stepWork > limits.work() ? "compute" : "record")
                            + ". Use a smaller model, or a smaller batchSize.");
        }
        long frames = Math.min(schedule.count(), Math.min(most.frames(), most.frameBytes() / frameBytes));
        double capturing = (double) frames * STATISTICS_WORK * program.elements();
        double work = capturing + (schedule.last() + 1.0) * stepWork;
        if (work > most.work()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "This run would take more than " + most.work()
                            + " arithmetic operations. This model can have about "
                            + Math.max(0, (long) ((most.work() - capturing) / stepWork) - 1)
                            + " steps; a smaller batchSize allows more.");
        }
        long numbers = raw ? Math.min(most.rawElements(), frames * 2 * program.elements()) : 0;
        return new Demand(work, held, frames * frameBytes + BYTES_PER_NUMBER * numbers);
    }

    /** Every value and adjoint, and the rearranged copies that a matrix product keeps of its operands and its adjoint. */
    private static long held(Program program) {
        long held = 0;
        for (Node node : program.graph().nodes()) {
            boolean multiplied = node.isComputed() || !program.users(node).isEmpty();
            held += node.shape().size() * (program.isTrained(node) ? 2 : 1) * (multiplied ? 2 : 1);
        }
        return held;
    }

    boolean isSmall() {
        return work <= SMALL.work && held <= SMALL.held && documentBytes <= SMALL.documentBytes;
    }
}
