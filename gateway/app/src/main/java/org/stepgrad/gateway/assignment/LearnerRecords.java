package org.stepgrad.gateway.assignment;

import org.jdbi.v3.core.Handle;

/** Whatever else is stored about a learner. Every bean of this type takes part in an export and an erasure. */
public interface LearnerRecords {
    /** The export's field for these records. */
    String name();

    /** Anything that can be written as JSON. */
    Object export(Handle handle, String tenant, String learner);

    /** Deletes the rows that no foreign key to the learner's enrolments would. */
    void erase(Handle transaction, String tenant, String learner);
}
