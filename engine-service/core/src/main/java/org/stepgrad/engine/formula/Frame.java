package org.stepgrad.engine.formula;

import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.NdArray;

/** The values that one operation's formulas are evaluated at. */
public final class Frame {
    private final NdArray[] operands;
    private final @Nullable NdArray result;
    private final @Nullable NdArray incoming;
    private @Nullable IdentityHashMap<Term.Part, NdArray> parts;

    /** The forward formula needs the operands alone. */
    public Frame(NdArray[] operands, @Nullable NdArray result, @Nullable NdArray incoming) {
        this.operands = operands;
        this.result = result;
        this.incoming = incoming;
    }

    public NdArray operand(int occurrence) {
        return operands[occurrence];
    }

    public NdArray result() {
        return Objects.requireNonNull(result);
    }

    public NdArray incoming() {
        return Objects.requireNonNull(incoming);
    }

    NdArray part(Term.Part part) {
        if (parts == null) {
            parts = new IdentityHashMap<>(4);
        }
        NdArray value = parts.get(part);
        if (value == null) {
            value = part.body().evaluate(this);
            parts.put(part, value);
        }
        return value;
    }
}
