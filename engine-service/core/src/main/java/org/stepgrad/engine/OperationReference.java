package org.stepgrad.engine;

import java.util.List;

/**
 * One entry of the catalog, as the reference shows it.
 *
 * @param usage how it is called, with its defaults
 * @param convention what happens at its kinks and ties; empty if it has none
 * @param example a program that uses it
 * @param exampleInputs the example's inputs, as text
 * @param forward the example's step, in mathbook notation
 * @param rules the backward rule for each of its operands, in mathbook notation
 */
public record OperationReference(
        String name,
        String family,
        String usage,
        String summary,
        String convention,
        String example,
        String exampleInputs,
        String forward,
        List<String> rules) {}
