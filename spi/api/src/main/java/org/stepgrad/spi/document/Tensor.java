package org.stepgrad.spi.document;

import java.util.StringJoiner;

/** An unchanging array of float64 numbers in row-major order. A scalar has rank 0. No axis is empty. */
public interface Tensor {
    /** The number of axes. */
    int rank();

    /** The length of one axis. */
    int length(int axis);

    /** The number of elements. */
    int size();

    /** One element, by its row-major position. */
    double get(int position);

    /** The shape as NumPy spells it: {@code ()}, {@code (3,)}, {@code (3, 2)}. */
    default String shapeText() {
        StringJoiner text = new StringJoiner(", ", "(", rank() == 1 ? ",)" : ")");
        for (int axis = 0; axis < rank(); axis++) {
            text.add(Integer.toString(length(axis)));
        }
        return text.toString();
    }

    /** For document readers. The caller gives up both arrays. */
    static Tensor of(int[] shape, double[] elements) {
        return new Tensor() {
            @Override
            public int rank() {
                return shape.length;
            }

            @Override
            public int length(int axis) {
                return shape[axis];
            }

            @Override
            public int size() {
                return elements.length;
            }

            @Override
            public double get(int position) {
                return elements[position];
            }
        };
    }
}
