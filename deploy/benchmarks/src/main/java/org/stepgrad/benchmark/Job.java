package org.stepgrad.benchmark;

import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One feature at one size.
 *
 * @param renderer the format of the result; {@code json} for the document itself
 * @param request makes a new request each time, so that no cache could answer it
 */
record Job(Feature feature, String renderer, String size, Supplier<Map<String, Object>> request) {
    enum Feature {
        EXPLAIN,
        /** Renders a stored document; the request is the one that makes the document. */
        RENDER,
        TRAIN,
        GRADE,
        /** Stores a graded attempt; the request is the one that grades it. */
        SUBMIT
    }

    String title() {
        boolean renders = feature != Feature.GRADE && feature != Feature.SUBMIT;
        return feature.name().toLowerCase(Locale.ROOT) + (renders ? " " + renderer : "") + ", " + size;
    }

    /** The path under {@code /api/v1} of a stateless job. */
    String path() {
        return feature == Feature.GRADE
                ? "exercises/grade"
                : feature.name().toLowerCase(Locale.ROOT) + (renderer.equals("json") ? "" : "/" + renderer);
    }
}
