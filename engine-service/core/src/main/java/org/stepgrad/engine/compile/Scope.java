package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Expression;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.language.Statement;
import org.stepgrad.engine.language.Vocabulary;
import org.stepgrad.spi.Refusal;

/** What each name stands for, and what to say of one that stands for nothing. */
final class Scope {
    private static final int MOST_MISSING = 100;

    private final Source source;
    private final List<Statement> statements;
    private final Map<String, Item> items = new LinkedHashMap<>();
    private final Set<Node> read = new HashSet<>();

    Scope(Source source, List<Statement> statements) {
        this.source = source;
        this.statements = statements;
    }

    void put(String key, Item item) {
        items.put(key, item);
    }

    boolean has(String key) {
        return items.containsKey(key);
    }

    @Nullable
    Item read(Expression.Name name) {
        Item item = items.get(name.key());
        if (item instanceof Item.Value value && !value.node().isComputed()) {
            read.add(value.node());
        }
        return item == null ? null : item.at(name);
    }

    boolean wasRead(Node input) {
        return read.contains(input);
    }

    /** In "f = z*z; z = x + y" the output would be z, and the formula that was meant would be dropped. */
    void refuseUseBeforeAssignment(List<Statement> program) {
        Set<String> assigned = new HashSet<>();
        Map<String, Expression.Name> early = new HashMap<>();
        for (Statement statement : program) {
            boolean update = !early.isEmpty() && statement.readsFrom(statement);
            for (Expression.Name target : statement.targets()) {
                Expression.Name use = early.remove(target.key());
                if (use != null && !update) {
                    throw new Refusal(
                            Refusal.UNKNOWN_NAME,
                            use.text() + " is used before it is computed. Move " + source.quotedOnOneLine(statement)
                                    + " in front of its first use: the last statement is the output.",
                            List.of(source.mark(use, "used here"), source.mark(target, "computed here")),
                            null,
                            List.of());
                }
                assigned.add(target.key());
            }
            for (Expression.Name name : statement.uses()) {
                if (!has(name.key())
                        && !assigned.contains(name.key())
                        && Vocabulary.constant(name.key(), name) == null) {
                    early.putIfAbsent(name.key(), name);
                }
            }
        }
    }

    Refusal unknown(Expression.Name name) {
        String text = name.text();
        String meant = meant(name);
        // One letter before a bracket is a factor with no value, sooner than a function that nobody has heard of.
        if (name.called() && (meant == null || !meant.contains("*")) && text.length() > 1) {
            return Suggestions.unknownFunction(source, text, name);
        } else if (meant == null && text.length() > 1 && Builtins.isFunction(name.key())) {
            return source.refusal(
                    Refusal.SYNTAX_ERROR,
                    name,
                    text + " is a function, and needs its argument in brackets: " + text + "(x), or " + text
                            + "(x)^2 for its square.");
        }
        List<String> missing = missing();
        String others =
                missing.stream().filter(other -> !other.equals(text)).limit(5).collect(Collectors.joining(", "));
        String detail = text + " has no value. "
                + (meant != null ? "Did you mean " + meant + "?" : "Give it one in the inputs, as in " + text + "=1.")
                + (others.isEmpty() ? "" : " Also without a value: " + others + ".");
        return new Refusal(Refusal.UNKNOWN_NAME, detail, List.of(source.mark(name, "has no value")), meant, missing);
    }

    private @Nullable String meant(Expression.Name name) {
        String key = name.key();
        if (key.endsWith("'") && has(key.substring(0, key.length() - 1))) {
            return key.substring(0, key.length() - 1) + ".T";
        }
        List<String> factors = factors(key);
        if (factors != null) {
            // Side by side is the right product for numbers and for tensors, but * is clearer where it serves.
            boolean tensors = factors.stream()
                            .filter(factor -> items.get(factor) instanceof Item.Value value
                                    && !value.node().shape().isScalar())
                            .count()
                    > 1;
            return String.join(tensors ? " @ " : "*", factors);
        }
        for (int split = 2; split < key.length(); split++) {
            if (has(key.substring(split)) && Builtins.isFunction(key.substring(0, split))) {
                return key.substring(0, split) + "(" + key.substring(split) + ")";
            }
        }
        return Suggestions.closest(key, items.keySet());
    }

    /** Names with values that spell this one when run together, longest first. */
    private @Nullable List<String> factors(String key) {
        List<String> factors = new ArrayList<>();
        for (int from = 0;
                from < key.length();
                from += factors.get(factors.size() - 1).length()) {
            int to = key.length();
            while (to > from
                    && !has(key.substring(from, to))
                    && !key.substring(from, to).equals("π")) {
                to--;
            }
            if (to == from) {
                return null;
            }
            factors.add(key.substring(from, to));
        }
        return factors;
    }

    /** Every variable that is read before anything gives it a value. */
    private List<String> missing() {
        Set<String> known = new HashSet<>(items.keySet());
        List<String> missing = new ArrayList<>();
        for (Statement statement : statements) {
            for (Expression.Name name : statement.uses()) {
                if (known.add(name.key())
                        && Vocabulary.constant(name.key(), name) == null
                        && !(name.called() && name.text().length() > 1)
                        && missing.size() < MOST_MISSING) {
                    missing.add(name.text());
                }
            }
            statement.targets().forEach(target -> known.add(target.key()));
        }
        return missing;
    }
}
