package org.stepgrad.engine.formula;

/** What some formulas will take, added up from their shapes before anything is evaluated. */
public final class Cost {
    // Allocating a result and calling a kernel cost about as much as this many multiplications.
    private static final int WORK_PER_APPLICATION = 60;

    private double work;
    private long largest;
    private long nodes;
    private long partElements;
    private long attributeCharacters;

    public Cost add(Term term) {
        nodes++;
        if (term instanceof Term.Part part) {
            partElements += part.shape().size();
            add(part.body());
        } else if (term instanceof Term.Application application) {
            long size = application.shape().size();
            largest = Math.max(largest, size);
            work += WORK_PER_APPLICATION + (double) size * application.workPerElement();
            for (String value : application.attributes().values()) {
                attributeCharacters += value.length() + 24;
            }
            for (Term argument : application.arguments()) {
                // A sum of many small operands still passes over the whole result for each.
                work += application.arguments().size() > 2
                        ? Math.max(size, argument.shape().size())
                        : argument.shape().size();
                add(argument);
            }
        }
        return this;
    }

    /** Roughly, multiplications. */
    public long work() {
        return (long) work;
    }

    /** The elements of the largest value along the way. */
    public long largest() {
        return largest;
    }

    /** The nodes of the trees. */
    public long nodes() {
        return nodes;
    }

    /** The elements of all named parts. */
    public long partElements() {
        return partElements;
    }

    /** The characters of all attributes, with room for their names. */
    public long attributeCharacters() {
        return attributeCharacters;
    }
}
