package org.stepgrad.views.outline;

/**
 * One side of an equation, with the sign before it. A line that is too long breaks between terms.
 *
 * @param lead the sign with the spaces that plain text gives it; may be empty in a line's first term
 * @param math in a text notation it has several lines where it holds a matrix
 */
public record Term(String lead, String math) {
    /** The sign between equations that share a line. */
    public static final String COMMA = ",";

    /** Such as {@code =}, {@code ≈} or {@code +}, in the outline's notation. */
    public String sign() {
        return lead.strip();
    }
}
