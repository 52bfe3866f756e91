package org.stepgrad.engine.language;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.Given;

/** The syntax tree. Runs of operators and of suffixes are lists, so its depth grows only with nesting. */
public sealed interface Expression extends Placed {
    /** A number or a tensor written out. */
    record Constant(String spelling, Given value, int start, int end) implements Expression {}

    /**
     * A variable.
     *
     * @param called whether a bracket follows, so that an unknown one is probably a misspelt function
     */
    record Name(String text, String key, boolean called, int start, int end) implements Expression {}

    /** {@code None}, {@code True}, {@code False}, {@code ...} or a quoted word. */
    record Word(String text, boolean quoted, int start, int end) implements Expression {}

    /** Round brackets around one expression. */
    record Group(Expression inner, int start, int end) implements Expression {}

    /** A list or a tuple. */
    record Sequence(List<Expression> items, boolean square, int start, int end) implements Expression {}

    /** {@code from:to:step} in a subscript. */
    record Slice(
            @Nullable Expression from,
            @Nullable Expression to,
            @Nullable Expression step,
            int start,
            int end) implements Expression {}

    /** Operators of one precedence, applied from left to right. */
    record Chain(Expression first, List<Link> links, int start, int end) implements Expression {}

    /** A function, or an operator that stands before or around its operand. */
    record Call(Library library, String function, List<Argument> arguments, int start, int end) implements Expression {}

    /** An expression and what follows it. */
    record Suffixed(Expression base, List<Suffix> suffixes, int start, int end) implements Expression {}

    /** The new value of m after {@code m[i] = value}. */
    record Assigned(Name target, Sequence subscripts, Expression value, int start, int end) implements Expression {}

    /** One operator of a chain, with its right operand. */
    record Link(Connective connective, Expression operand) {}

    /** One argument of a call; the keyword is empty for a positional one. */
    record Argument(String keyword, Expression value) {}

    /** What can follow an expression. */
    sealed interface Suffix extends Placed {}

    /** {@code [i, j]}. */
    record Subscripts(Sequence items, int start, int end) implements Suffix {}

    /** {@code .T}, {@code ᵀ} or {@code .shape}. */
    record Attribute(String name, int start, int end) implements Suffix {}

    /** {@code .sum(0)}. */
    record Method(String name, List<Argument> arguments, int start, int end) implements Suffix {}

    /** {@code ²}. */
    record Superscript(Constant exponent, int start, int end) implements Suffix {}
}
