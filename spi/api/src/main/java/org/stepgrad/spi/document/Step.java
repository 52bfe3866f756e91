package org.stepgrad.spi.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One event of a computation. The list of types is open: show a step that you do not know by its {@link #title()}. */
public interface Step {
    /** The {@code type} field of the JSON form. */
    String type();

    /** A short heading, such as "Multiply". */
    String title();

    /**
     * An operation yields a quantity.
     *
     * @param operands one id for each operand occurrence, in written order
     * @param span where the program asks for it
     */
    record Forward(
            String title,
            String result,
            List<String> operands,
            Formula formula,
            @Nullable Span span) implements Step {
        @Override
        public String type() {
            return "forward";
        }
    }

    /** The forward pass ends. */
    record Output(String title, String quantity) implements Step {
        @Override
        public String type() {
            return "output";
        }
    }

    /**
     * The backward pass starts from the output's adjoint.
     *
     * @param objective what every adjoint is a derivative of: the output itself for {@link Source#UNIT}, otherwise a name that no quantity has
     */
    record Seed(String title, String quantity, Source source, String objective) implements Step {
        /** Where the seed comes from. */
        public enum Source {
            /** 1, the derivative of a scalar output by itself. */
            UNIT,
            /** Ones, for an output that is not a scalar: the objective is the sum of its elements. */
            ONES,
            /** The request's own. */
            GIVEN
        }

        @Override
        public String type() {
            return "seed";
        }
    }

    /**
     * The incoming adjoint of {@code through} goes back to one operand occurrence.
     *
     * @param local the local derivative of an elementwise operation; an equal tree is a part of {@code rule}
     * @param localValue present with {@code local}; it broadcasts against the incoming adjoint
     * @param rule the formula that was evaluated to give the contribution
     * @param parts what the rule names, each before any part that uses it
     */
    record Backward(
            String title,
            String through,
            int occurrence,
            String target,
            @Nullable Formula local,
            @Nullable Tensor localValue,
            Formula rule,
            List<NamedPart> parts,
            Tensor contribution)
            implements Step {
        @Override
        public String type() {
            return "backward";
        }
    }

    /** A piece of a long rule, as in "where m = …". No quantity has its name. */
    record NamedPart(String name, Formula formula, Tensor value) {}

    /**
     * Two or more contributions are added.
     *
     * @param contributions the indexes of their {@link Backward} steps
     */
    record Accumulate(String title, String quantity, List<Integer> contributions) implements Step {
        @Override
        public String type() {
            return "accumulate";
        }
    }

    /** A quantity's adjoint is complete. */
    record Adjoint(String title, String quantity) implements Step {
        @Override
        public String type() {
            return "adjoint";
        }
    }

    /**
     * An input's gradient beside central differences.
     *
     * @param estimate has the input's shape
     * @param kinks the row-major positions where the output is not differentiable, so that the estimate says nothing
     * @param agrees whether gradient and estimate agree at every other position
     */
    record Check(String title, String quantity, Tensor estimate, List<Integer> kinks, boolean agrees) implements Step {
        @Override
        public String type() {
            return "check";
        }
    }

    /**
     * One step of gradient descent for an input.
     *
     * @param formula {@code W − η W̄}, in which η is the one named part
     * @param value the input afterwards
     */
    record Update(String title, String quantity, Formula formula, List<NamedPart> parts, Tensor value) implements Step {
        @Override
        public String type() {
            return "update";
        }
    }

    /** The output at the updated inputs. */
    record UpdatedOutput(String title, String quantity, Tensor value) implements Step {
        @Override
        public String type() {
            return "updated_output";
        }
    }

    /** A step from a later minor version. */
    record Unknown(String type, String title) implements Step {}
}
