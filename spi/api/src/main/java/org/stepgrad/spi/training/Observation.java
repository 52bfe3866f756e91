package org.stepgrad.spi.training;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Tensor;

/**
 * One quantity of a frame. Each raw array is either present or has a reason for its absence, and an absent one is
 * never an array of zeros. Later versions may add reasons.
 *
 * @param adjointStatistics absent where there is no gradient
 */
public record Observation(
        String id,
        Role role,
        List<Integer> shape,
        Statistics valueStatistics,
        @Nullable Statistics adjointStatistics,
        @Nullable Tensor value,
        @Nullable Tensor adjoint,
        @Nullable String valueOmitted,
        @Nullable String adjointOmitted) {
    /** Raw arrays were not asked for. */
    public static final String NOT_REQUESTED = "not_requested";
    /** The tensor has too many elements. */
    public static final String TENSOR_LIMIT = "tensor_limit";
    /** Other arrays took the frame's room. */
    public static final String FRAME_LIMIT = "frame_limit";
    /** Earlier frames took the document's room. */
    public static final String DOCUMENT_LIMIT = "document_limit";
    /** No gradient passes through the quantity on its way to a parameter. */
    public static final String NO_GRADIENT = "no_gradient";
    /** No backward pass was rooted at the captured loss. */
    public static final String NO_BACKWARD_PASS = "no_backward_pass";
    /** A backward pass from another loss has replaced the gradient. */
    public static final String OVERWRITTEN = "overwritten";

    /** Where a quantity comes from. */
    public enum Role {
        /** Data. */
        INPUT,
        /** Changed by training. */
        PARAMETER,
        /** Written in the program. */
        CONSTANT,
        /** The result of an operation. */
        INTERMEDIATE;

        /** The spelling in documents. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The shape as NumPy spells it: {@code ()}, {@code (3,)}, {@code (3, 2)}. */
    public String shapeText() {
        return shape.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
    }
}
