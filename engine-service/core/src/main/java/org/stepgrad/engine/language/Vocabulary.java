package org.stepgrad.engine.language;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;

/** What the names of a program mean so far, which decides whether {@code a(b)} is a call or a product. */
public final class Vocabulary {
    private final Predicate<String> functions;
    private final Set<String> valued = new HashSet<>();
    private final Map<String, List<String>> headers = new HashMap<>();
    private List<Expression.Name> uses = new ArrayList<>();
    private boolean usesTorch;

    public Vocabulary(Collection<String> inputs, Predicate<String> functions) {
        this.functions = functions;
        inputs.forEach(this::assign);
    }

    /** The constant that a name stands for when the user gives it no value, or null. */
    public static Expression.@Nullable Constant constant(String name, Placed place) {
        String spelling = name.equals("π") ? "pi" : name;
        double value = switch (spelling) {
            case "pi" -> Math.PI;
            case "e" -> Math.E;
            case "inf" -> Double.POSITIVE_INFINITY;
            default -> 0;
        };
        return value == 0
                ? null
                : new Expression.Constant(spelling, new Given(NdArray.scalar(value)), place.start(), place.end());
    }

    /** Whether the program calls PyTorch anywhere, so that its methods are probably PyTorch's too. */
    public boolean usesTorch() {
        return usesTorch;
    }

    void sawLibrary(Library library) {
        usesTorch |= library == Library.TORCH;
    }

    void assign(String name) {
        valued.add(Names.key(name));
    }

    boolean hasValue(String name) {
        return valued.contains(Names.key(name));
    }

    /** After {@code mean = mean(x)}, a call still means the function. A single letter could be either. */
    boolean isFunction(Token name, Source source) {
        String key = Names.key(name.text());
        if (hasHeader(key) || !functions.test(key)) {
            return false;
        } else if (key.length() == 1 && hasValue(key)) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    name,
                    key + " has a value, so " + key + "(…) has two readings: " + key + "*(…) or "
                            + (key.equals("σ") ? "sigmoid" : "sum") + "(…). Write the one that you mean.");
        }
        return true;
    }

    void header(String name, List<String> parameters) {
        headers.put(Names.key(name), parameters);
    }

    boolean hasHeader(String name) {
        return !headers.isEmpty() && headers.containsKey(Names.key(name));
    }

    /** {@code f(x, y) = …} names one value. Repeating {@code f(x, y)} means that value; other arguments mean nothing. */
    void checkHeaderCall(Token name, List<Expression.Argument> arguments, Source source) {
        List<String> given = arguments.stream()
                .map(argument -> argument.value() instanceof Expression.Name variable ? variable.key() : "")
                .toList();
        if (!given.equals(headers.get(Names.key(name.text())))) {
            throw source.refusal(
                    Refusal.SYNTAX_ERROR,
                    name,
                    name.text()
                            + " names one result and cannot be called with other arguments. Write its formula out again, or give the values as inputs.");
        }
    }

    Expression.Name use(Token token, boolean called) {
        Expression.Name name = name(token, called);
        uses.add(name);
        return name;
    }

    static Expression.Name name(Token token, boolean called) {
        return new Expression.Name(token.text(), Names.key(token.text()), called, token.start(), token.end());
    }

    /** The variables read since the last call. */
    List<Expression.Name> takeUses() {
        List<Expression.Name> taken = uses;
        uses = new ArrayList<>();
        return taken;
    }
}
