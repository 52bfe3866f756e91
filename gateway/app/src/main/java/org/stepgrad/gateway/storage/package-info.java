/** The gateway's state in SQL: SQLite in the data folder, or PostgreSQL for replicas. */
@NullMarked
package org.stepgrad.gateway.storage;

import org.jspecify.annotations.NullMarked;
