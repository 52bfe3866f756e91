package org.stepgrad.views.graph;

import java.util.List;

/**
 * One shape of a graph.
 *
 * @param index its position in {@link Graph#nodes()}
 * @param quantity the quantity that it belongs beside: for an operation, its constants and its backward steps, the result
 * @param steps the indexes of the document's steps that it shows, in order; none for what is given before the first
 */
public record Node(int index, Kind kind, String quantity, Label label, List<Integer> steps) {
    /** What a node stands for. */
    public enum Kind {
        /** A value that the user gave. */
        INPUT(false),
        /** A number in the program. Each occurrence has a node, so that no edge crosses the graph for it. */
        CONSTANT(false),
        /** A formula, with one edge for each operand occurrence. In a compact graph it holds its result too. */
        OPERATION(false),
        /** The result of an operation. */
        INTERMEDIATE(false),
        /** The boundary where the forward pass ends. */
        OUTPUT(false),
        /** Stands for operands or operations that were left out. */
        OMITTED_VALUES(false),
        /** The output's adjoint. */
        SEED(true),
        /** A backward step that multiplies by a local derivative. */
        DERIVATIVE(true),
        /** Any other backward step. The value on its first line is the contribution itself. */
        RULE(true),
        /** Two or more contributions meet. */
        SUM(true),
        /** A complete adjoint. */
        ADJOINT(true),
        /** What is done with an input's gradient: a check, or a step of descent. */
        USE(true),
        /** Stands for contributions that were left out. */
        OMITTED_CONTRIBUTIONS(true);

        private final boolean backward;

        Kind(boolean backward) {
            this.backward = backward;
        }
    }

    /** An ASCII name that is a keyword of no diagram language. */
    public String id() {
        return "v" + index;
    }

    /** Whether it is a part of the backward pass. */
    public boolean backward() {
        return kind.backward;
    }
}
