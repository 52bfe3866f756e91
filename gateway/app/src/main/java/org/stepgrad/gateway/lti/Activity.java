package org.stepgrad.gateway.lti;

import org.jspecify.annotations.Nullable;

/**
 * All that the page of a launch needs.
 *
 * @param token the session's, which reaches no further than this activity
 * @param id of the assignment, the item or the selection, as the view requires
 * @param content the lesson's program, or the picker's circumstances
 */
public record Activity(
        View view,
        String title,
        @Nullable String token,
        @Nullable String id,
        @Nullable Object content) {
    /** What the page shows. */
    public enum View {
        WORK,
        RESULTS,
        LESSON,
        PAGE,
        PICKER,
        /** A link for which no teacher has chosen anything yet. */
        EMPTY
    }
}
