package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.util.Arrays;
import org.stepgrad.spi.document.Tensor;

/** A tensor is a number or nested arrays. Non-finite numbers are the strings NaN, Infinity and -Infinity. */
final class TensorJson {
    // Whole numbers up to this size are exact in every JSON reader.
    private static final double LARGEST_WHOLE = 1e15;

    private TensorJson() {}

    static void writeNumber(double value, JsonGenerator out) throws IOException {
        if (Math.abs(value) < LARGEST_WHOLE && Double.compare(value, (double) (long) value) == 0) {
            out.writeNumber((long) value);
        } else {
            out.writeNumber(value);
        }
    }

    static double readNumber(JsonParser in) throws IOException {
        if (in.currentToken().isNumeric()) {
            return in.getDoubleValue();
        }
        return switch (in.hasToken(JsonToken.VALUE_STRING) ? in.getText() : "") {
            case "NaN" -> Double.NaN;
            case "Infinity" -> Double.POSITIVE_INFINITY;
            case "-Infinity" -> Double.NEGATIVE_INFINITY;
            default -> throw new Misfit(in, "must be a number, \"NaN\", \"Infinity\" or \"-Infinity\"");
        };
    }

    static final class Writer extends JsonSerializer<Tensor> {
        @Override
        public void serialize(Tensor tensor, JsonGenerator out, SerializerProvider provider) throws IOException {
            write(tensor, 0, 0, out);
        }

        /** Returns the position after the last element written. */
        private static int write(Tensor tensor, int axis, int start, JsonGenerator out) throws IOException {
            if (axis == tensor.rank()) {
                writeNumber(tensor.get(start), out);
                return start + 1;
            }
            int position = start;
            out.writeStartArray();
            for (int i = tensor.length(axis); i > 0; i--) {
                position = write(tensor, axis + 1, position, out);
            }
            out.writeEndArray();
            return position;
        }
    }

    static final class Reader extends JsonDeserializer<Tensor> {
        private static final int[] SCALAR = {};

        @Override
        public Tensor deserialize(JsonParser in, DeserializationContext context) throws IOException {
            int rank = 0;
            for (; in.hasToken(JsonToken.START_ARRAY); in.nextToken()) {
                rank++;
            }
            if (in.hasToken(JsonToken.END_ARRAY)) {
                throw new Misfit(in, "is empty, and a tensor has at least one element");
            }
            return rank == 0 ? Tensor.of(SCALAR, new double[] {readNumber(in)}) : readFromFirstElement(in, rank);
        }

        private static Tensor readFromFirstElement(JsonParser in, int rank) throws IOException {
            int[] shape = new int[rank];
            int[] counts = new int[rank];
            double[] elements = new double[8];
            int size = 0;
            for (int axis = rank - 1; ; in.nextToken()) {
                if (in.hasToken(JsonToken.END_ARRAY)) {
                    if (shape[axis] != 0 && shape[axis] != counts[axis]) {
                        throw ragged(in);
                    }
                    shape[axis] = counts[axis];
                    counts[axis] = 0;
                    if (axis == 0) {
                        return Tensor.of(shape, Arrays.copyOf(elements, size));
                    }
                    counts[--axis]++;
                } else if (in.hasToken(JsonToken.START_ARRAY) == (axis == rank - 1)) {
                    throw ragged(in);
                } else if (axis < rank - 1) {
                    axis++;
                } else {
                    if (size == elements.length) {
                        elements = Arrays.copyOf(elements, size + size / 2);
                    }
                    elements[size++] = readNumber(in);
                    counts[axis]++;
                }
            }
        }

        private static Misfit ragged(JsonParser in) {
            return new Misfit(in, "does not fit the rows before it, and a tensor's rows all have one shape");
        }
    }
}
