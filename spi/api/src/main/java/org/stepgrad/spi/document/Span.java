package org.stepgrad.spi.document;

/** A stretch of the program. Lines and columns count from 1, in code points, and the end is exclusive. */
public record Span(int line, int column, int endLine, int endColumn) {}
