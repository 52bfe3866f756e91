package org.stepgrad.spi.document;

import org.jspecify.annotations.Nullable;

/**
 * A remark for the reader, in plain sentences.
 *
 * @param code {@code kink}, {@code non_finite}, {@code broadcast}, {@code unused_input} or {@code unused_statement}; later versions may add more
 * @param step the index of the step that it concerns; absent for a note on the whole computation
 */
public record Note(String code, String text, @Nullable Integer step) {}
