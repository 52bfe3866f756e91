package org.stepgrad.spi.training;

import org.jspecify.annotations.Nullable;

/**
 * Where a dataset came from. A user's own has no citation and no licence.
 *
 * @param sha256 of the CSV text that was read, in hexadecimal
 * @param transformation what was changed between the source and the numbers that the run saw
 */
public record Credit(
        String name,
        String source,
        @Nullable String citation,
        @Nullable String license,
        @Nullable String licenseUrl,
        @Nullable String sourceVersion,
        String sha256,
        String transformation) {}
