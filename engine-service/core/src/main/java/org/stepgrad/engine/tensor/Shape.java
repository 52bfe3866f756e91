package org.stepgrad.engine.tensor;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;

/** The lengths of a tensor's axes. */
public final class Shape {
    public static final Shape SCALAR = new Shape(new int[0]);

    /** Bounds the recursion of everything that walks a tensor's nesting. */
    public static final int MOST_AXES = 8;

    // Far past any limit, and small enough that sums and products of sizes do not overflow.
    private static final double HUGE = 1e12;

    private final int[] lengths;
    private final long size;

    private Shape(int[] lengths) {
        this.lengths = lengths;
        double product = 1;
        for (int length : lengths) {
            product *= length;
        }
        this.size = (long) Math.min(product, HUGE);
    }

    public static Shape of(int... lengths) {
        if (lengths.length > MOST_AXES) {
            throw tooManyAxes();
        }
        return lengths.length == 0 ? SCALAR : new Shape(lengths.clone());
    }

    public static Shape of(List<Integer> lengths) {
        return of(lengths.stream().mapToInt(Integer::intValue).toArray());
    }

    public static Refusal tooManyAxes() {
        return new Refusal(Refusal.LIMIT_EXCEEDED, "A tensor may have at most " + MOST_AXES + " axes.");
    }

    public int rank() {
        return lengths.length;
    }

    public boolean isScalar() {
        return lengths.length == 0;
    }

    /** The length of an axis; -1 is the last. */
    public int length(int axis) {
        return lengths[axis < 0 ? axis + lengths.length : axis];
    }

    public int[] lengths() {
        return lengths.clone();
    }

    /** The number of elements, which may be more than an array can hold. */
    public long size() {
        return size;
    }

    public double[] newElements() {
        return new double[Math.toIntExact(size)];
    }

    /** The axes from {@code from} up to {@code to}. */
    public Shape axes(int from, int to) {
        return of(Arrays.copyOfRange(lengths, from, to));
    }

    public Shape followedBy(Shape inner) {
        int[] joined = Arrays.copyOf(lengths, rank() + inner.rank());
        System.arraycopy(inner.lengths, 0, joined, rank(), inner.rank());
        return of(joined);
    }

    public Shape with(int axis, int length) {
        int[] changed = lengths();
        changed[axis] = length;
        return of(changed);
    }

    public Shape withNewAxis(int axis, int length) {
        return axes(0, axis).followedBy(of(length)).followedBy(axes(axis, rank()));
    }

    public Shape permuted(int[] order) {
        int[] permuted = new int[order.length];
        Arrays.setAll(permuted, axis -> length(order[axis]));
        return of(permuted);
    }

    /** The last two axes exchanged. */
    Shape transposed() {
        int[] swapped = lengths();
        swapped[rank() - 2] = length(-1);
        swapped[rank() - 1] = length(-2);
        return new Shape(swapped);
    }

    /** How far apart neighbours along each axis lie. */
    int[] strides() {
        int[] strides = new int[rank()];
        int stride = 1;
        for (int axis = rank() - 1; axis >= 0; axis--) {
            strides[axis] = stride;
            stride *= lengths[axis];
        }
        return strides;
    }

    /** The shape that both stretch to under NumPy's rules, or null if there is none. */
    public @Nullable Shape commonWith(Shape other) {
        if (other.isScalar() || equals(other)) {
            return this;
        }
        if (other.rank() > rank()) {
            return other.commonWith(this);
        }
        if (Arrays.equals(lengths, rank() - other.rank(), rank(), other.lengths, 0, other.rank())) {
            return this;
        }
        int[] common = lengths();
        for (int back = 1; back <= other.rank(); back++) {
            int mine = length(-back);
            int theirs = other.length(-back);
            if (mine != theirs && mine != 1 && theirs != 1) {
                return null;
            }
            common[rank() - back] = Math.max(mine, theirs);
        }
        return of(common);
    }

    public Shape broadcastWith(Shape other) {
        Shape common = commonWith(other);
        if (common == null) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "The shapes " + this + " and " + other
                            + " do not broadcast: counted from the last axis, their lengths must be equal or 1.");
        }
        return common;
    }

    /** An axis as the user gave it, counted from the front. */
    public int checkedAxis(int axis) {
        if (axis < -rank() || axis >= rank()) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "There is no axis " + axis
                            + (isScalar()
                                    ? " in a single number."
                                    : " in shape " + this + ": its axes go from 0 to " + (rank() - 1) + "."));
        }
        return axis < 0 ? axis + rank() : axis;
    }

    /** Whole numbers as a Python tuple. */
    public static String tuple(int... numbers) {
        return Arrays.stream(numbers)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(", ", "(", numbers.length == 1 ? ",)" : ")"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that && Arrays.equals(lengths, that.lengths);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(lengths);
    }

    @Override
    public String toString() {
        return tuple(lengths);
    }
}
