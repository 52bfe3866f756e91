package org.stepgrad.engine.language;

import java.util.List;

/**
 * One line of a program.
 *
 * @param targets the names that it assigns; none for a bare expression
 * @param literal whether the value is written out, which makes its target an input
 * @param uses every variable that it reads
 */
public record Statement(
        List<Expression.Name> targets,
        Expression value,
        boolean literal,
        List<Expression.Name> uses,
        int start,
        int end)
        implements Placed {}
