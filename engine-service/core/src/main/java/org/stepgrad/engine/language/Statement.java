package org.stepgrad.engine.language;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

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
        implements Placed {
    /** Whether it reads a name that the other assigns. */
    public boolean readsFrom(Statement other) {
        Set<String> assigned = other.targets.stream().map(Expression.Name::key).collect(Collectors.toSet());
        return uses.stream().anyMatch(name -> assigned.contains(name.key()));
    }
}
