package org.stepgrad.engine.tensor;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that the user supplied. A generated one is made on first use, so that a request can be refused before that. */
public final class Given {
    private final Shape shape;
    private final Supplier<NdArray> maker;
    private @Nullable NdArray value;

    public Given(NdArray value) {
        this(value.shape(), () -> value);
    }

    public Given(Shape shape, Supplier<NdArray> maker) {
        this.shape = shape;
        this.maker = maker;
    }

    public Shape shape() {
        return shape;
    }

    public NdArray value() {
        if (value == null) {
            value = maker.get();
        }
        return value;
    }
}
