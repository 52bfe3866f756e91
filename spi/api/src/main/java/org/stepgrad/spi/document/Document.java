package org.stepgrad.spi.document;

/** What the engine emits and a renderer prints. Later releases may add kinds. */
public interface Document {
    /** {@code MAJOR.MINOR}. A minor version only adds step types and optional fields. */
    String schemaVersion();

    /** The kind, such as {@value Computation#KIND}. */
    String kind();
}
