package org.stepgrad.engine.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.training.Boundary;
import org.stepgrad.spi.training.Observation;
import org.stepgrad.spi.training.Snapshot;
import org.stepgrad.spi.training.Statistics;
import org.stepgrad.spi.training.Training;

/** Keeps frames within the recording limits. It only reads the arrays that it is shown, and those never change. */
public final class Recording {
    /** The numbers behind one loss. */
    public interface Observed {
        NdArray value(Node node);

        /** Null where there is no gradient. */
        @Nullable
        NdArray adjoint(Node node);

        /** Why {@link #adjoint} is null. */
        default String whyNoAdjoint(Node node) {
            return Observation.NO_GRADIENT;
        }

        /** All the rows of an input that is cut into batches. */
        default NdArray whole(Node node) {
            return value(node);
        }
    }

    private final TrainingLimits limits;
    private final boolean raw;
    private final long share;
    private final List<Snapshot> frames = new ArrayList<>();
    // The data of a full batch is the same tensor in every frame.
    private final Map<NdArray, Statistics> statistics = new WeakHashMap<>();
    private @Nullable Layout layout;
    private long lastStep = -1;
    private long dropped;
    private long bytes;
    private long elements;

    /**
     * An empty recording.
     *
     * @param planned how many captures there will be, or 1 if that is unknown; each gets an even share of the raw numbers
     */
    public Recording(TrainingLimits limits, boolean raw, long planned) {
        this.limits = limits;
        this.raw = raw;
        this.share = limits.rawElements() / Math.min(planned, limits.frames());
    }

    /** Adds a frame; or past the limit, checks the capture all the same and counts it. */
    public void capture(long step, Program program, Observed observed) {
        if (step < 0 || step > Training.LAST_STEP || step <= lastStep) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "Captured steps must increase from 0 up to " + Training.LAST_STEP + ", and " + step
                            + (lastStep < 0 ? " cannot come first." : " cannot follow " + lastStep + "."));
        }
        program.requireLoss();
        lastStep = step;
        if (dropped == 0 && frames.size() < limits.frames()) {
            bytes += Layout.bytes(program);
            if (bytes <= limits.frameBytes()) {
                if (layout == null || !layout.program().equals(program)) {
                    layout = new Layout(program, raw);
                }
                frames.add(frame(step, layout, observed));
                return;
            }
        }
        dropped++;
    }

    private Snapshot frame(long step, Layout layout, Observed observed) {
        Program program = layout.program();
        Room room = new Room();
        Map<Node, Observation> quantities = new HashMap<>();
        for (Node node : layout.nodes()) {
            if (program.isParameter(node)) {
                quantities.put(node, observe(layout, node, observed, room, limits.rawFrameElements()));
            }
        }
        long most = Math.min(share, limits.rawFrameElements());
        Plane plane = layout.plane();
        Boundary boundary = plane != null && room.take(plane.elements(), most) == null
                ? plane.at(layout::id, observed::value, observed::whole)
                : null;
        layout.nodes()
                .forEach(node ->
                        quantities.computeIfAbsent(node, other -> observe(layout, other, observed, room, most)));
        DenseChain chain = layout.chain();
        Node output = program.graph().output();
        return new Snapshot(
                step,
                observed.value(output).get(0),
                layout.id(output),
                layout.operations(),
                layout.nodes().stream().map(quantities::get).toList(),
                chain == null ? null : chain.describe(layout::id, observed::value),
                boundary);
    }

    private Observation observe(Layout layout, Node node, Observed observed, Room room, long most) {
        NdArray value = observed.value(node);
        NdArray adjoint = observed.adjoint(node);
        String omitted = !raw
                ? Observation.NOT_REQUESTED
                : value.size() > limits.rawTensorElements()
                        ? Observation.TENSOR_LIMIT
                        : room.take(adjoint == null ? value.size() : 2 * value.size(), most);
        return new Observation(
                layout.id(node),
                layout.program().isParameter(node)
                        ? Observation.Role.PARAMETER
                        : Observation.Role.valueOf(node.role().name()),
                Arrays.stream(node.shape().lengths()).boxed().toList(),
                statistics.computeIfAbsent(value, Summary::of),
                adjoint == null ? null : statistics.computeIfAbsent(adjoint, Summary::of),
                omitted == null ? value.bare() : null,
                omitted == null && adjoint != null ? adjoint.bare() : null,
                omitted,
                adjoint == null ? observed.whyNoAdjoint(node) : omitted);
    }

    /** The raw numbers of one frame. */
    private final class Room {
        private long used;

        /** Counts some numbers in, or says why they do not fit. */
        @Nullable
        String take(int count, long most) {
            if (used + count > most) {
                return Observation.FRAME_LIMIT;
            } else if (elements + count > limits.rawElements()) {
                return Observation.DOCUMENT_LIMIT;
            }
            used += count;
            elements += count;
            return null;
        }
    }

    public boolean isRaw() {
        return raw;
    }

    public List<Snapshot> frames() {
        return frames;
    }

    public long dropped() {
        return dropped;
    }
}
