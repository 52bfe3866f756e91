package org.stepgrad.engine.tensor;

/** Walks a shape in row-major order and says where each element lies in another array. */
final class Positions {
    private Positions() {}

    /** Each element's position, given the step that each axis takes. */
    static int[] of(Shape shape, int[] strides) {
        int[] positions = {0};
        for (int axis = 0; axis < shape.rank(); axis++) {
            positions = nested(positions, steps(0, strides[axis], shape.length(axis)));
        }
        return positions;
    }

    static int[] steps(int first, int step, int count) {
        int[] steps = new int[count];
        for (int i = 0; i < count; i++) {
            steps[i] = first + i * step;
        }
        return steps;
    }

    /** Every sum of an outer and an inner offset. */
    static int[] nested(int[] outer, int[] inner) {
        int[] sums = new int[outer.length * inner.length];
        int next = 0;
        for (int base : outer) {
            for (int offset : inner) {
                sums[next++] = base + offset;
            }
        }
        return sums;
    }

    /** The steps through {@code from} along the axes of {@code to}: none along an axis that is stretched. */
    static int[] stretchedStrides(Shape from, Shape to) {
        int[] own = from.strides();
        int[] strides = new int[to.rank()];
        for (int back = 1; back <= from.rank(); back++) {
            strides[to.rank() - back] = from.length(-back) == 1 ? 0 : own[from.rank() - back];
        }
        return strides;
    }

    static int[] stretched(Shape from, Shape to) {
        return of(to, stretchedStrides(from, to));
    }
}
