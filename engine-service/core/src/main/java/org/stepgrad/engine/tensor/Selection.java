package org.stepgrad.engine.tensor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.notation.NumberFormatter;

/** NumPy's indexing: which elements of a shape some subscripts pick, and in what shape. */
public final class Selection {
    /** One axis of the result that steps evenly through the source. */
    private record Run(int first, int step, int count) {}

    private final Shape source;
    private final List<Run> runs = new ArrayList<>();
    private final List<Integer> lookupAxes = new ArrayList<>();
    private final Shape shape;
    private Shape lookupShape = Shape.SCALAR;
    // Where the lookups' axes go among the runs: in their place if they stand together, otherwise first.
    private int lookupPlace = -1;
    private int offset;

    public Selection(Shape source, List<Subscript> subscripts) {
        this.source = source;
        int taken = (int) subscripts.stream()
                .filter(item -> !(item instanceof Subscript.Filler))
                .count();
        if (taken > source.rank()) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    source.isScalar()
                            ? "A single number cannot be indexed."
                            : "Shape " + source + " takes at most " + source.rank()
                                    + (source.rank() == 1 ? " index" : " indices") + ", not " + taken + ".");
        }
        if (Collections.frequency(subscripts, Subscript.Filler.ELLIPSIS) > 1) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "An index may have only one '...'.");
        }
        int axis = 0;
        boolean afterLookup = false;
        for (Subscript item : subscripts) {
            boolean lookup = item instanceof Subscript.At || item instanceof Subscript.Lookup;
            if (lookup && !afterLookup) {
                lookupPlace = lookupPlace < 0 ? runs.size() : 0;
            }
            afterLookup = lookup;
            axis = add(item, axis, source.rank() - taken);
        }
        add(Subscript.Filler.ELLIPSIS, axis, source.rank() - axis);
        lookupPlace = Math.max(lookupPlace, 0);
        Shape plain = Shape.of(runs.stream().map(Run::count).toList());
        this.shape =
                plain.axes(0, lookupPlace).followedBy(lookupShape).followedBy(plain.axes(lookupPlace, plain.rank()));
    }

    /** Takes in one subscript and returns the next axis of the source. */
    private int add(Subscript item, int axis, int spare) {
        if (item == Subscript.Filler.NEW_AXIS) {
            runs.add(new Run(0, 0, 1));
            return axis;
        } else if (item instanceof Subscript.At at) {
            offset += checked(at.index(), axis) * source.strides()[axis];
        } else if (item instanceof Subscript.Range range) {
            runs.add(run(range, axis));
        } else if (item instanceof Subscript.Lookup lookup) {
            lookupShape = lookupShape.broadcastWith(lookup.shape());
            lookupAxes.add(axis);
        } else {
            IntStream.range(axis, axis + spare).forEach(each -> add(Subscript.Range.ALL, each, 0));
            return axis + spare;
        }
        return axis + 1;
    }

    private Run run(Subscript.Range range, int axis) {
        int length = source.length(axis);
        int step = Objects.requireNonNullElse(range.step(), 1);
        if (step == 0) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "The step of a slice cannot be 0.");
        }
        int lowest = step > 0 ? 0 : -1;
        int highest = lowest + length;
        int from = bound(range.from(), step > 0 ? lowest : highest, lowest, length);
        int to = bound(range.to(), step > 0 ? highest : lowest, lowest, length);
        int count = (int) Math.ceil((to - from) / (double) step);
        if (count <= 0) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The slice " + range.text() + " picks nothing from an axis of length " + length + ".");
        }
        int stride = source.strides()[axis];
        return new Run(from * stride, count == 1 ? 0 : step * stride, count);
    }

    private static int bound(@Nullable Integer given, int absent, int lowest, int length) {
        return given == null ? absent : Math.max(lowest, Math.min(lowest + length, given < 0 ? given + length : given));
    }

    private int checked(double index, int axis) {
        int length = source.length(axis);
        if (index != Math.rint(index) || index < -length || index >= length) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The index " + NumberFormatter.EXACT.text(index) + " does not exist along axis " + axis
                            + " of shape " + source + ": indices are whole numbers from 0 to " + (length - 1) + ".");
        }
        return (int) (index < 0 ? index + length : index);
    }

    public Shape shape() {
        return shape;
    }

    /** Each picked element's position in the source. The lookups' values start at {@code values[first]}. */
    public int[] positions(NdArray[] values, int first) {
        int[] looked = new int[(int) lookupShape.size()];
        for (int lookup = 0; lookup < lookupAxes.size(); lookup++) {
            NdArray indices = Broadcasting.stretch(values[first + lookup], lookupShape);
            int axis = lookupAxes.get(lookup);
            int stride = source.strides()[axis];
            for (int i = 0; i < looked.length; i++) {
                looked[i] += checked(indices.get(i), axis) * stride;
            }
        }
        int[] positions = {offset};
        for (int place = 0; place <= runs.size(); place++) {
            if (place == lookupPlace) {
                positions = Positions.nested(positions, looked);
            }
            if (place < runs.size()) {
                Run run = runs.get(place);
                positions = Positions.nested(positions, Positions.steps(run.first(), run.step(), run.count()));
            }
        }
        return positions;
    }
}
