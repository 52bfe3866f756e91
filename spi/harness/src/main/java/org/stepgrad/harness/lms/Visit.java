package org.stepgrad.harness.lms;

import org.jspecify.annotations.Nullable;

/**
 * Someone who opens the tool from a course.
 *
 * @param link the activity's id; without one, this is a deep linking request
 */
public record Visit(
        String user, String role, String course, @Nullable String link) {
    public static Visit teacher(@Nullable String link) {
        return new Visit("2", "Instructor", "10", link);
    }

    public static Visit learner(String user, @Nullable String link) {
        return new Visit(user, "Learner", "10", link);
    }

    public Visit in(String otherCourse) {
        return new Visit(user, role, otherCourse, link);
    }
}
