package org.stepgrad.spi.document;

import java.util.Locale;

/** Which passes a computation holds. */
public enum Mode {
    /** Values and then gradients. */
    FORWARD_BACKWARD,
    /** Values alone. */
    FORWARD;

    /** The spelling in requests and documents. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
