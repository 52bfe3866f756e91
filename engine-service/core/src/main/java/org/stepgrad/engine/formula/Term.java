package org.stepgrad.engine.formula;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.document.Operator;

/** A formula over one operation's operands, result and incoming adjoint. It knows shapes, and gets values from a frame. */
public sealed interface Term {
    Term ZERO = number(0);
    Term ONE = number(1);
    Term TWO = number(2);

    Shape shape();

    NdArray evaluate(Frame frame);

    /** Computes an application from its arguments' values. */
    @FunctionalInterface
    interface Kernel {
        NdArray apply(NdArray[] arguments);
    }

    /**
     * One operand occurrence.
     *
     * @param constant its value if it is a number written in the program
     */
    record Operand(int occurrence, Shape shape, @Nullable Double constant) implements Term {
        @Override
        public NdArray evaluate(Frame frame) {
            return frame.operand(occurrence);
        }
    }

    /** The operation's own result. */
    record Result(Shape shape) implements Term {
        @Override
        public NdArray evaluate(Frame frame) {
            return frame.result();
        }
    }

    /** The adjoint of the operation's result. */
    record Incoming(Shape shape) implements Term {
        @Override
        public NdArray evaluate(Frame frame) {
            return frame.incoming();
        }
    }

    /** A number that belongs to the formula. */
    record Literal(NdArray value) implements Term {
        @Override
        public Shape shape() {
            return Shape.SCALAR;
        }

        @Override
        public NdArray evaluate(Frame frame) {
            return value;
        }
    }

    /** A named part, evaluated once in a frame. */
    record Part(String name, Term body) implements Term {
        @Override
        public Shape shape() {
            return body.shape();
        }

        @Override
        public NdArray evaluate(Frame frame) {
            return frame.part(this);
        }
    }

    /**
     * An operator applied to arguments.
     *
     * @param workPerElement the arithmetic that one element of the result takes
     */
    record Application(
            Operator operator,
            Map<String, String> attributes,
            List<Term> arguments,
            Shape shape,
            long workPerElement,
            Kernel kernel)
            implements Term {
        @Override
        public NdArray evaluate(Frame frame) {
            NdArray[] values = new NdArray[arguments.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = arguments.get(i).evaluate(frame);
            }
            return kernel.apply(values);
        }

        public Application with(String attribute, Object value) {
            // Sorted, so that equal requests give byte-equal documents.
            Map<String, String> more = new TreeMap<>(attributes);
            more.put(attribute, value.toString());
            return new Application(
                    operator, Collections.unmodifiableMap(more), arguments, shape, workPerElement, kernel);
        }

        public Application costing(long work) {
            return new Application(operator, attributes, arguments, shape, work, kernel);
        }
    }

    static Application apply(Operator operator, Shape shape, Kernel kernel, Term... arguments) {
        return apply(operator, shape, kernel, Arrays.asList(arguments));
    }

    static Application apply(Operator operator, Shape shape, Kernel kernel, List<Term> arguments) {
        return new Application(operator, Map.of(), arguments, shape, 1, kernel);
    }

    static Term number(double value) {
        return new Literal(NdArray.scalar(value));
    }

    default int rank() {
        return shape().rank();
    }

    default Term named(String name) {
        return new Part(name, this);
    }

    default Term plus(Term other) {
        return Algebra.sum(List.of(this, other));
    }

    default Term minus(Term other) {
        return Algebra.difference(this, other);
    }

    /** The elementwise product, without a factor that is the number 1. */
    default Term times(Term other) {
        if (other instanceof Application product
                && Algebra.isProduct(product)
                && product.arguments().get(0) instanceof Literal) {
            // g · 2 · (p − y), as a book writes it, and not g · (2 · (p − y)).
            return times(product.arguments().get(0)).times(product.arguments().get(1));
        }
        return isOne() ? other : other.isOne() ? this : Algebra.product(this, other);
    }

    /** The quotient, without a divisor that is the number 1. */
    default Term over(Term other) {
        return other.isOne() ? this : Algebra.quotient(this, other);
    }

    default Term negated() {
        return Algebra.negation(this);
    }

    default Term squared() {
        return Algebra.power(this, TWO);
    }

    /** The value, if this is a number that the program or the rule spells out. */
    default @Nullable Double constant() {
        return this instanceof Literal literal ? literal.value().get(0) : null;
    }

    private boolean isOne() {
        return this instanceof Literal literal && literal.value().get(0) == 1;
    }
}
