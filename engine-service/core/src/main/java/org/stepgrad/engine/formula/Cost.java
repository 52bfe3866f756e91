package org.stepgrad.engine.formula;

/** What some formulas will take, added up from their shapes before anything is evaluated. */
public final class Cost {
    // Allocating a result and calling a kernel cost about as much as this many multiplications.
    private static final int WORK_PER_APPLICATION = 60;

    private double work;
    private long largest;

    public Cost add(Term term) {
        if (term instanceof Term.Part part) {
            add(part.body());
        } else if (term instanceof Term.Application application) {
            long size = application.shape().size();
            largest = Math.max(largest, size);
            work += WORK_PER_APPLICATION + (double) size * application.workPerElement();
            for (Term argument : application.arguments()) {
                work += (double) argument.shape().size();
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
}
