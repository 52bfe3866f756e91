package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stepgrad.engine.language.Expression;
import org.stepgrad.engine.language.Statement;

/** Sorts a program's statements: which declare inputs, which the output needs, and which are dropped. */
final class SortedStatements {
    private final List<Statement> all;
    private final List<Statement> literals = new ArrayList<>();
    private final List<Statement> declarations = new ArrayList<>();
    private final List<Statement> needed = new ArrayList<>();
    private final List<Statement> dropped = new ArrayList<>();

    SortedStatements(List<Statement> statements) {
        this.all = statements;
        Map<String, Integer> assignments = new HashMap<>();
        for (Statement statement : statements) {
            statement.targets().forEach(target -> assignments.merge(target.key(), 1, Integer::sum));
            if (statement.literal()) {
                literals.add(statement);
            }
        }
        int output = outputOf(statements);
        Set<String> wanted = new HashSet<>();
        for (int i = statements.size() - 1; i >= 0; i--) {
            Statement statement = statements.get(i);
            if (statement.literal()
                    && i != output
                    && assignments.getOrDefault(statement.targets().get(0).key(), 0) == 1) {
                declarations.add(statement);
            } else if (i <= output && (supplies(statement, wanted) || i == output)) {
                statement.uses().forEach(name -> wanted.add(name.key()));
                needed.add(statement);
            } else {
                dropped.add(statement);
            }
        }
        List.of(declarations, needed, dropped).forEach(Collections::reverse);
    }

    /** The last statement, unless that only gives a value to a formula above it, as in "f = x*y; x = 3; y = 4". */
    private static int outputOf(List<Statement> statements) {
        int last = statements.size() - 1;
        int formula = last;
        while (formula > 0 && statements.get(formula).literal()) {
            formula--;
        }
        return statements.get(formula).literal() ? last : formula;
    }

    private static boolean supplies(Statement statement, Set<String> wanted) {
        boolean supplies = false;
        for (Expression.Name target : statement.targets()) {
            supplies |= wanted.remove(target.key());
        }
        return supplies;
    }

    List<Statement> all() {
        return all;
    }

    /** Every statement that assigns a literal. */
    List<Statement> literals() {
        return literals;
    }

    /** The literals whose names are assigned only once. They hold throughout the program. */
    List<Statement> declarations() {
        return declarations;
    }

    /** The other statements that the output depends on; the last is the output. */
    List<Statement> needed() {
        return needed;
    }

    List<Statement> dropped() {
        return dropped;
    }
}
